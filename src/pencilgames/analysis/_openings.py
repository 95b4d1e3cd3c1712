"""Openings that favour neither seat."""

import contextlib
import warnings
from collections.abc import Iterator, Sequence
from random import Random

from pencilgames._core.checks import check_count, check_given, check_is_game, check_seed
from pencilgames._core.clock import Budget, SearchLimitError, under_the_users_clock
from pencilgames._core.errors import ArgumentError
from pencilgames._core.knowledge import knowledge_of
from pencilgames._core.playouts import play_out
from pencilgames._core.protocol import Game, O, Opening, S, X
from pencilgames._core.search import guess_to_depth
from pencilgames.solver._general import Solver
from pencilgames.solver._searches import new_search

_USUAL_COUNT = 100
# How many random openings may be tried for each one that is wanted, and in all.
_TRIES_FOR_EACH = 160
_FEWEST_TRIES = 1600
_USUAL_MAX_NODES = 18_000_000
# One opening may use this share of the budget, or of the usual budget if that is more.
_SHARE_FOR_EACH = 1 / 300
# Finding how long a win takes is harder than proving it, so it gets this many shares.
_SHARES_TO_COUNT_PLIES = 20
# An opening's length in plies is drawn from these. In a game with a search of its own,
# which is Pigpen, the shorter openings take too long to prove.
_LENGTHS = (2, 3, 4, 4, 4, 4)
_LENGTHS_WITH_OWN_SEARCH = (4,)
# Each move is the longest of this many. At Pigpen, short words leave a position that
# is too large to prove.
_MOVES_TO_PICK_FROM = 12
# A game's own search skips an opening unless a shallow guess scores it this near to 0.
_GUESS_DEPTH = 2
_NEARLY_LEVEL = 0.35
# If so many decided openings have no draw among them, the game is taken to have none.
_ENOUGH_TO_TELL = 150
# A game is too large if it has no draw after this many searches have run out of nodes,
# and they outnumber the wins by this ratio.
_MOST_FAILURES_AT_FIRST = 20
_MOST_FAILURES_FOR_A_WIN = 4
# In a game with no draws, each opening is the slowest win of about this many.
_WINS_TO_CHOOSE_FROM = 8


def level_openings(
    game: Game[S],
    *,
    count: int | None = None,
    seed: int = 0,
    max_nodes: int | None = None,
) -> tuple[tuple[str, ...], ...]:
    """List openings of two to four plies that favour neither seat.

    A level opening is one that is proved to be a draw. O-X Layers has no draws, so
    there, and in any game like it, half of the openings are won by each player, and
    they are those in which the win takes longest. The library has openings for each
    built-in game and each of Pigpen's four variants. For other games and options they
    are found first, which can take a minute.

    Args:
        game: The game.
        count: The most to return. The default is all that are shipped, or else 100.
        seed: Fixes any openings that have to be found.
        max_nodes: How many moves the search for them may try. The default is 18 million
            for each 100 openings. If it finds only some, you get those and a warning.

    Returns:
        The moves of each opening. No two lead to the same position.

    Raises:
        ArgumentError: No level opening was found. If that is because the game is too
            large for the budget, the error is a `SearchLimitError` too.
        SearchLimitError: A `bots.clock` has run out.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.analysis import level_openings
        >>> from pencilgames.records import Record
        >>> from pencilgames.solver import decide
        >>> opening = level_openings(Pigpen())[0]
        >>> print(decide(Pigpen(), Record(Pigpen(), opening).state).winner)
        None
    """
    check_is_game(game)
    check_seed(seed)
    check_given(check_count, count=count, max_nodes=max_nodes)
    if shipped := knowledge_of(game).level_openings():
        return tuple(shipped[:count])
    with under_the_users_clock() as time:
        found = find_openings(game, count or _USUAL_COUNT, seed, time, max_nodes)
    if not found:
        raise ArgumentError("no level opening was found for this game")
    return tuple(found)


class _TooLargeError(ArgumentError, SearchLimitError):
    """The game is too large to find level openings in."""


class _Allowance:
    """The nodes for finding openings, which are handed out to one search at a time."""

    def __init__(self, count: int, max_nodes: int | None, time: Budget) -> None:
        self._time = time
        usual = _USUAL_MAX_NODES * max(count, _USUAL_COUNT) // _USUAL_COUNT
        self.total = max_nodes or usual
        self.left = self.total
        self._for_each = round(_SHARE_FOR_EACH * max(max_nodes or 0, _USUAL_MAX_NODES))

    @contextlib.contextmanager
    def budget(self, shares: int = 1) -> Iterator[Budget]:
        """Yield a budget for one search, and afterwards deduct what it has spent."""
        budget = self._time.with_nodes(min(self.left, shares * self._for_each))
        try:
            yield budget
        finally:
            self.left -= budget.spent


def find_openings(
    game: Game[S], count: int, seed: int, time: Budget, max_nodes: int | None = None
) -> list[Opening]:
    """Search for up to `count` level openings, ignoring any that the game ships.

    They are proved draws, or in a game with no draws, each player's slowest wins. If
    the nodes run out, this warns, or raises `_TooLargeError` if it has found none.
    """
    make_search = knowledge_of(game).make_search
    guide = make_search(time, None) if make_search else None
    lengths = _LENGTHS_WITH_OWN_SEARCH if guide else _LENGTHS
    allowance = _Allowance(count, max_nodes, time)
    tries = max(_TRIES_FOR_EACH * count, _FEWEST_TRIES)
    enough_wins = max(_ENOUGH_TO_TELL, _WINS_TO_CHOOSE_FROM * count)
    draws: list[Opening] = []
    wins: list[tuple[Opening, S]] = []
    failures = 0
    is_hopeless = False
    for moves, state in _random_openings(game, seed, lengths, tries):
        if guide:
            guess = guess_to_depth(guide, state, _GUESS_DEPTH)
            if abs(guess.score) > _NEARLY_LEVEL:
                continue
        try:
            with allowance.budget() as budget:
                winner, _ = new_search(game, budget).decide(state)
            if winner is None:
                draws.append(moves)
            else:
                wins.append((moves, state))
        except SearchLimitError:
            failures += 1
            if guide:
                mostly_fails = not wins
            else:
                # A large game has a few quick wins, which say nothing about its draws.
                mostly_fails = failures > _MOST_FAILURES_FOR_A_WIN * len(wins)
            has_tried = failures >= _MOST_FAILURES_AT_FIRST
            is_hopeless = has_tried and mostly_fails and not draws
        has_no_draws = not draws and len(wins) >= enough_wins
        if len(draws) >= count or has_no_draws or is_hopeless or allowance.left <= 0:
            break

    if is_hopeless:
        found = []
    elif draws:
        found = draws
    else:
        found = _slowest_wins(game, wins, count, allowance)
    if is_hopeless or (allowance.left <= 0 and len(found) < count):
        within = f"within the budget of max_nodes={allowance.total:,}"
        if not found:
            raise _TooLargeError(
                f"no level opening was found {within}: the game is too large to solve "
                "from four plies in, so allow more nodes or use random openings"
            )
        message = f"only {len(found)} level openings were found {within}"
        warnings.warn(message, stacklevel=3)
    return found


def _random_openings(
    game: Game[S], seed: int, lengths: Sequence[int], tries: int
) -> Iterator[tuple[Opening, S]]:
    """Play `tries` random openings, and yield each with a new, unfinished position."""
    rng = Random(f"{seed} openings")
    seen: set[S] = set()

    def choose(legal: Sequence[str]) -> str:
        return max(rng.choices(legal, k=_MOVES_TO_PICK_FROM), key=len)

    for _ in range(tries):
        length = rng.choice(lengths)
        positions = list(play_out(game, game.initial_state(), choose, length))
        moves, state = positions[-1]
        if state not in seen and not game.outcome(state):
            seen.add(state)
            yield moves, state


def _slowest_wins(
    game: Game[S], wins: list[tuple[Opening, S]], count: int, allowance: _Allowance
) -> list[Opening]:
    """Return the `count` openings that take longest to win, X's and O's in turn."""
    by_winner: dict[object, list[Opening]] = {X: [], O: []}
    plies: dict[Opening, int] = {}
    for moves, state in wins:
        with (
            contextlib.suppress(SearchLimitError),
            allowance.budget(_SHARES_TO_COUNT_PLIES) as budget,
        ):
            solution = Solver(game, budget).solve(state)
            by_winner[solution.winner].append(moves)
            plies[moves] = solution.plies
    for openings in by_winner.values():
        openings.sort(key=lambda moves: (-plies[moves], moves))
    slowest = []
    for won_by_x, won_by_o in zip(by_winner[X], by_winner[O]):
        slowest += [won_by_x, won_by_o]
    return slowest[:count]
