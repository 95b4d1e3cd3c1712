"""The clock that a thinking bot can ask for its time left and the game so far."""

import math
import time
from collections.abc import Sequence
from contextvars import ContextVar
from typing import Protocol, Self


class GameInProgress(Protocol):
    """The part of a refereed game that a bot may look at."""

    @property
    def start(self) -> object: ...
    @property
    def state(self) -> object: ...
    @property
    def moves(self) -> Sequence[str]: ...


class StopSignal(Protocol):
    """A `threading.Event`, or anything like it."""

    def is_set(self) -> bool: ...


class Clock:
    """While it is entered, the bots that this thread calls obey it.

    A clock with a game is a referee's, and any other is the user's. One clock inside
    another can only shorten the time. The exception is a referee's inside another
    referee's, as when a bot plays games of its own while it thinks.

    Attributes:
        deadline: When the move is due on the `perf_counter` clock, or infinity.
        stops: Once any of these is set, no time is left.
        game: The game that the nearest referee is running.
        users_clock: The nearest clock that the user has entered.
    """

    deadline: float
    stops: tuple[StopSignal, ...]
    game: GameInProgress | None
    users_clock: "Clock | None"

    def __init__(
        self,
        seconds: float | None = None,
        stop: StopSignal | None = None,
        *,
        game: GameInProgress | None = None,
        for_every_thread: bool = False,
    ) -> None:
        """Where a bot has a process to itself, its clock is `for_every_thread`."""
        self._seconds, self._stop, self._referees_game = seconds, stop, game
        self._is_for_every_thread = for_every_thread

    def __enter__(self) -> Self:
        global _for_every_thread
        # A fork has a copy of its parent's clock, which a new interpreter would not.
        outer = None if self._is_for_every_thread else running_clock()
        if self._referees_game is None:
            self.game, self.users_clock = outer.game if outer else None, self
        else:
            outer = outer.users_clock if outer else None
            self.game, self.users_clock = self._referees_game, outer
        self.deadline = time.perf_counter() + (self._seconds or math.inf)
        self.stops = () if self._stop is None else (self._stop,)
        if outer:
            self.deadline = min(self.deadline, outer.deadline)
            self.stops += outer.stops
        self._token = _for_this_thread.set(self)
        if self._is_for_every_thread:
            _for_every_thread = self
        return self

    def is_stopped(self) -> bool:
        return any(stop.is_set() for stop in self.stops)

    def __exit__(self, *_: object) -> None:
        global _for_every_thread
        _for_this_thread.reset(self._token)
        if self._is_for_every_thread:
            _for_every_thread = None


_for_this_thread: ContextVar[Clock | None] = ContextVar("clock", default=None)
_for_every_thread: Clock | None = None


def running_clock() -> Clock | None:
    return _for_this_thread.get() or _for_every_thread
