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
_TRIES_FOR_EACH = 160
_USUAL_MAX_NODES = 18_000_000
# One opening may use this share of the budget, or of the usual budget if that is more.
_SHARE_FOR_EACH = 1 / 300
_LENGTHS = (2, 3, 4, 4, 4, 4)
# Each move is the longest of this many. At Pigpen, short words leave a position that
# is too large to prove.
_MOVES_TO_PICK_FROM = 12
_NEARLY_LEVEL = 0.35
# If so many decided openings have no draw among them, the game is taken to have none.
_ENOUGH_TO_TELL = 150
_MOST_FAILURES_AT_FIRST = 20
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
    they are those in which the win takes longest. The library has them for each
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
    """Divides one budget among many searches."""

    def __init__(self, count: int, max_nodes: int | None, time: Budget) -> None:
        self._time = time
        usual = _USUAL_MAX_NODES * max(count, _USUAL_COUNT) // _USUAL_COUNT
        self.total = self.left = max_nodes or usual
        self._for_each = round(_SHARE_FOR_EACH * max(max_nodes or 0, _USUAL_MAX_NODES))

    @contextlib.contextmanager
    def budget(self, shares: int = 1) -> Iterator[Budget]:
        budget = self._time.with_nodes(min(self.left, shares * self._for_each))
        try:
            yield budget
        finally:
            self.left -= budget.spent


def find_openings(
    game: Game[S], count: int, seed: int, time: Budget, max_nodes: int | None = None
) -> list[Opening]:
    make_search = knowledge_of(game).make_search
    guide = make_search(time, None) if make_search else None
    # At Pigpen, the shorter openings take too long to prove.
    lengths = _LENGTHS[-1:] if guide else _LENGTHS
    allowance = _Allowance(count, max_nodes, time)
    tries = _TRIES_FOR_EACH * max(count, 10)
    draws: list[Opening] = []
    wins: list[tuple[Opening, S]] = []
    failures, is_hopeless = 0, False
    for moves, state in _random_openings(game, seed, lengths, tries):
        if guide and abs(guess_to_depth(guide, state, 2).score) > _NEARLY_LEVEL:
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
            # A large game has a few quick wins, which say nothing about its draws.
            mostly_fails = not wins if guide else failures > 4 * len(wins)
            has_tried = failures >= _MOST_FAILURES_AT_FIRST
            is_hopeless = has_tried and mostly_fails and not draws
        enough_wins = max(_ENOUGH_TO_TELL, _WINS_TO_CHOOSE_FROM * count)
        has_no_draws = not draws and len(wins) >= enough_wins
        if len(draws) >= count or has_no_draws or is_hopeless or allowance.left <= 0:
            break

    found = [] if is_hopeless else draws or _slowest_wins(game, wins, count, allowance)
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
    rng, seen = Random(f"{seed} openings"), set()

    def choose(legal: Sequence[str]) -> str:
        return max(rng.choices(legal, k=_MOVES_TO_PICK_FROM), key=len)

    for _ in range(tries):
        length = rng.choice(lengths)
        *_, (moves, state) = play_out(game, game.initial_state(), choose, length)
        if state not in seen and not game.outcome(state):
            seen.add(state)
            yield moves, state


def _slowest_wins(
    game: Game[S], wins: list[tuple[Opening, S]], count: int, allowance: _Allowance
) -> list[Opening]:
    by_winner: dict[object, list[tuple[int, Opening]]] = {X: [], O: []}
    for moves, state in wins:
        with contextlib.suppress(SearchLimitError), allowance.budget(20) as budget:
            solution = Solver(game, budget).solve(state)
            by_winner[solution.winner].append((-solution.plies, moves))
    pairs = zip(*map(sorted, by_winner.values()))
    return [moves for pair in pairs for _, moves in pair][:count]
