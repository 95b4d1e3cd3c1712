"""The clock: the one piece of ambient state, from which every budget is made.

A bot or the solver reads it once, and hands the `Budget` down to its search.
"""

import math
from contextvars import ContextVar
from time import perf_counter
from typing import Any, Protocol

from pencilgames._core.search import Budget, StopSignal


class GameInProgress(Protocol):
    """The part of a refereed game that a bot may look at."""

    start: Any
    state: Any
    moves: list[str]


class Clock:
    """While it is entered, the bots that are called in this context obey it.

    A clock with a game is a referee's, and any other is the user's. All of the user's
    clocks count, but only the innermost referee's, since a bot may play games of its
    own while it thinks.
    """

    def __init__(
        self,
        seconds: float | None = None,
        stop: StopSignal | None = None,
        *,
        game: GameInProgress | None = None,
        for_every_thread: bool = False,
    ) -> None:
        """Where a bot has a process to itself, its clock is `for_every_thread`."""
        self.stop, self.game = stop, game
        self._seconds, self._is_for_every_thread = seconds, for_every_thread

    def __enter__(self) -> None:
        self.deadline = perf_counter() + (self._seconds or math.inf)
        if self._is_for_every_thread:
            _for_every_thread.append(self)
        # A fork has a copy of its parent's clocks, which a new interpreter would not.
        clocks = () if self._is_for_every_thread else (*_entered.get(), self)
        self._token = _entered.set(clocks)

    def __exit__(self, *_: object) -> None:
        # A task that was created in the block still has this clock. Only the stop is
        # left to it, so that a bot which was cancelled stays stopped.
        self.deadline, self.game = math.inf, None
        _entered.reset(self._token)
        if self._is_for_every_thread:
            _for_every_thread.remove(self)


# The clocks that have been entered, with the outermost first.
_entered: ContextVar[tuple[Clock, ...]] = ContextVar("clocks", default=())
# A new thread starts with an empty context, so it finds its process's clock here.
_for_every_thread: list[Clock] = []


def _referees_clock() -> Clock | None:
    for clock in reversed((*_for_every_thread, *_entered.get())):
        if clock.game is not None:
            return clock
    return None


def game_in_progress() -> GameInProgress | None:
    clock = _referees_clock()
    return clock.game if clock else None


def users_budget() -> Budget:
    """The time that the user's own clocks allow."""
    return _budget_under(None)


def move_budget() -> Budget:
    """The time that the user's clocks and the referee's allow."""
    return _budget_under(_referees_clock())


def _budget_under(referees: Clock | None) -> Budget:
    clocks = [clock for clock in _entered.get() if clock.game is None]
    clocks += [referees] if referees else []
    deadline = min([clock.deadline for clock in clocks], default=math.inf)
    stops = [clock.stop for clock in clocks if clock.stop is not None]
    return Budget(deadline=deadline, stops=stops)
