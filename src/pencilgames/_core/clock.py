"""The clock, which is the one piece of ambient state, and the budgets made from it.

A bot or the solver reads the clock once, and hands a `Budget` down to its search.
"""

import contextlib
import math
from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from time import perf_counter
from typing import Any, Protocol

from pencilgames._core.errors import PencilGamesError


class SearchLimitError(PencilGamesError):
    """The solver stopped without an answer. The message says which limit it met."""

    __module__ = "pencilgames.solver"


class OutOfTimeError(Exception):
    """A search has reached its deadline."""


class StopSignal(Protocol):
    """A `threading.Event`, or anything like it."""

    def is_set(self) -> bool: ...


class Budget:
    """How many moves a search may try, and when it must end.

    The time ends at a deadline on the `perf_counter` clock, or as soon as one of the
    stop signals is set. `spent` counts the nodes, which are the moves tried so far.
    """

    def __init__(
        self,
        max_nodes: float = math.inf,
        deadline: float = math.inf,
        stops: Sequence[StopSignal] = (),
    ) -> None:
        self.max_nodes = max_nodes
        self.deadline = deadline
        self.stops = stops
        self.spent = 0

    def with_nodes(self, max_nodes: float) -> "Budget":
        """Return a new budget with this node limit, and the same deadline and stops."""
        return Budget(max_nodes, self.deadline, self.stops)

    def with_deadline(self, deadline: float) -> "Budget":
        """Return a new budget with this deadline, and the same node limit and stops."""
        return Budget(self.max_nodes, deadline, self.stops)

    def share_of_time(self, share: float) -> "Budget":
        """Return a new budget that has this fraction of the time that is left."""
        now = perf_counter()
        return self.with_deadline(now + share * (self.deadline - now))

    @contextlib.contextmanager
    def shortened_to(self, stage: "Budget") -> Iterator[None]:
        """Inside a `with` block, end no later than the deadline of `stage`.

        A search holds one budget for as long as it keeps its tables, so this is how
        one stage of the search is held to a shorter budget.
        """
        own_deadline = self.deadline
        self.deadline = min(own_deadline, stage.deadline)
        try:
            yield
        finally:
            self.deadline = own_deadline

    def seconds_left(self) -> float:
        return 0.0 if self.is_stopped() else max(0.0, self.deadline - perf_counter())

    def is_stopped(self) -> bool:
        return any(stop.is_set() for stop in self.stops)

    def is_out_of_time(self) -> bool:
        for stop in self.stops:  # A loop is faster than `is_stopped`.
            if stop.is_set():
                return True
        return perf_counter() > self.deadline

    def spend(self, nodes: int) -> None:
        """Count some nodes, and raise an error if the time or the nodes have run out.

        The errors are `OutOfTimeError` and `SearchLimitError`. To check the time alone,
        spend 0.
        """
        self.spent += nodes
        if self.is_out_of_time():
            raise OutOfTimeError
        if self.spent > self.max_nodes:
            raise SearchLimitError(
                f"no exact answer within {self.max_nodes:,} nodes: "
                "allow more, or start nearer the end of the game"
            )


class GameInProgress(Protocol):
    """The part of a refereed game that a bot may look at."""

    start: Any
    state: Any
    moves: list[str]


class Clock:
    """A context manager that sets a time limit for the bots called inside it.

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
        """Make a clock, which starts when it is entered.

        With `for_every_thread`, the clock also reaches the threads that a bot starts.
        That is for a bot that has a process to itself.
        """
        self.stop = stop
        self.game = game
        self._seconds = seconds
        self._is_for_every_thread = for_every_thread

    def __enter__(self) -> None:
        self.deadline = perf_counter() + (self._seconds or math.inf)
        if self._is_for_every_thread:
            _for_every_thread.append(self)
            # Drop any clocks that a fork has copied from its parent, so that it behaves
            # as a new interpreter does.
            self._token = _entered.set(())
        else:
            self._token = _entered.set((*_entered.get(), self))

    def __exit__(self, *_: object) -> None:
        # A task that was created in the block still has this clock. Only the stop is
        # left to it, so that a bot which was cancelled stays stopped.
        self.deadline = math.inf
        self.game = None
        _entered.reset(self._token)
        if self._is_for_every_thread:
            _for_every_thread.remove(self)


# The clocks that have been entered, with the outermost first.
_entered: ContextVar[tuple[Clock, ...]] = ContextVar("clocks", default=())
# A new thread starts with an empty context, so it finds its process's clock here.
_for_every_thread: list[Clock] = []


def _referees_clock() -> Clock | None:
    """Return the innermost clock that a referee has entered, if there is one."""
    for clock in reversed((*_for_every_thread, *_entered.get())):
        if clock.game is not None:
            return clock
    return None


def game_in_progress() -> GameInProgress | None:
    """Return the refereed game in which a bot is now choosing a move, if any."""
    clock = _referees_clock()
    return clock.game if clock else None


def users_budget() -> Budget:
    """Return a budget of the time that the user's own clocks allow."""
    return _budget_under(None)


def move_budget() -> Budget:
    """Return a budget of the time that the user's clocks and the referee's allow."""
    return _budget_under(_referees_clock())


def _budget_under(referees_clock: Clock | None) -> Budget:
    """Return a budget that obeys all of the user's clocks, and this referee's."""
    clocks = [clock for clock in _entered.get() if clock.game is None]
    if referees_clock:
        clocks.append(referees_clock)
    deadline = min([clock.deadline for clock in clocks], default=math.inf)
    stops = [clock.stop for clock in clocks if clock.stop is not None]
    return Budget(deadline=deadline, stops=stops)


@contextlib.contextmanager
def under_the_users_clock() -> Iterator[Budget]:
    """Yield `users_budget()`, and raise `SearchLimitError` if its time runs out."""
    try:
        # A referee's clock is left out, as a bot that calls the solver wants an answer.
        yield users_budget()
    except OutOfTimeError:
        raise SearchLimitError("no exact answer before the clock ran out") from None
