"""The one clock, which is the only thing that sets a bot's deadline."""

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


class Clock:
    """While it is entered, the bots that this thread calls obey it.

    Attributes:
        deadline: When the move is due on the `perf_counter` clock, or infinity.
        game: The game that the referee who entered it is running.
    """

    def __init__(
        self,
        seconds: float | None = None,
        *,
        game: GameInProgress | None = None,
        for_every_thread: bool = False,
    ) -> None:
        """Where a bot has a process to itself, its clock is `for_every_thread`."""
        self._seconds, self._is_for_every_thread = seconds, for_every_thread
        self.game = game

    def __enter__(self) -> Self:
        global _for_every_thread
        self.deadline = time.perf_counter() + (self._seconds or math.inf)
        self._token = _for_this_thread.set(self)
        if self._is_for_every_thread:
            _for_every_thread = self
        return self

    def __exit__(self, *_: object) -> None:
        global _for_every_thread
        _for_this_thread.reset(self._token)
        if self._is_for_every_thread:
            _for_every_thread = None


_for_this_thread: ContextVar[Clock | None] = ContextVar("clock", default=None)
_for_every_thread: Clock | None = None


def running_clock() -> Clock | None:
    return _for_this_thread.get() or _for_every_thread
