"""Who wins with best play, without asking how soon."""

import functools
from collections.abc import Hashable, Iterator, Set
from typing import Any, Generic, cast

import attrs

from pencilgames._core.abilities import Abilities
from pencilgames._core.budget import Budget
from pencilgames._core.checks import check_count, check_is_game
from pencilgames._core.knowledge import Search
from pencilgames._core.protocol import Game, Player, S, X
from pencilgames.solver._solve import DEFAULT_MAX_NODES, Solver

# Loading a book takes about as long as trying this many moves.
_COST_OF_BOOK = 10_000
# The default budget for a game that has a search of its own.
_FAST_MAX_NODES = 500_000_000


@attrs.frozen
class Decision:
    """The result of best play from a position. Each argument is also an attribute.

    Args:
        winner: Who can force a win, or `None` for a draw.
        move: A move that keeps that result, or `None` if the game is over. In a lost
            position every move does.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.solver import decide
        >>> game = TicTacToe()
        >>> decide(game, game.parse_state("X........ O"))
        Decision(winner=None, move='5')
    """

    winner: Player | None
    move: str | None


def decide(game: Game[S], state: S, *, max_nodes: int | None = None) -> Decision:
    """Find out who wins with best play, and one move that keeps that result.

    It never guesses. At Pigpen it is far faster than `solve`, which also finds the
    fastest win and every best move.

    Args:
        game: Any game.
        state: The position, which may be finished.
        max_nodes: How many moves the search may try. The default is two million, which
            is enough for all of O-X Layers. At Pigpen it is 500 million, to cover
            positions that are four plies in. Most of those take a few seconds, but
            a level one with four short words can take a quarter of an hour.

    Returns:
        The winner and the move.

    Raises:
        SearchLimitError: The answer needs more nodes, or a line of play is longer
            than Python's recursion limit.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.records import Record
        >>> from pencilgames.solver import decide
        >>> game = Pigpen()
        >>> state = Record(game, ["BIGHEADED", "FEEDBAG", "CICADA", "BEACHED"]).state
        >>> print(decide(game, state).winner)
        X
    """
    check_is_game(game)
    if max_nodes is None:
        max_nodes = (
            _FAST_MAX_NODES if Abilities(game).make_search else DEFAULT_MAX_NODES
        )
    check_count("max_nodes", max_nodes)
    if outcome := game.outcome(state):
        return Decision(outcome.winner, None)
    if max_nodes >= _COST_OF_BOOK and (move := book_move(game, state)):
        return Decision(game.current_player(state), move)
    return Decision(*new_search(game, Budget(max_nodes)).decide(state))


def book_move(game: Game[S], state: S) -> str | None:
    """A move that is proved to win, if the game ships one for this position."""
    if game.current_player(state) is not X or not Abilities(game).shipped("book"):
        return None
    return _book(cast(Hashable, game)).get(state)


@functools.lru_cache(maxsize=6)
def _book(game: Any) -> dict[Any, str]:
    """Unfold a book, which is stored as X's move and the book after each reply."""
    moves = {}
    pending = [(game.initial_state(), Abilities(game).shipped("book"))]
    while pending:
        state, (move, replies) = pending.pop()
        moves[state] = move
        after = game.apply_move(state, move) if replies else state
        pending += [(game.apply_move(after, each), replies[each]) for each in replies]
    return moves


def new_search(
    game: Game[S], budget: Budget, vocabulary: tuple[Player, Set[str]] | None = None
) -> Search:
    """The game's own search if it has one, and otherwise the general one."""
    if make_search := Abilities(game).make_search:
        return make_search(budget, vocabulary)
    return _GeneralSearch(game, budget)


class _GeneralSearch(Generic[S]):
    def __init__(self, game: Game[S], budget: Budget) -> None:
        self._solver = Solver(game, budget)

    def decide(self, state: S) -> tuple[Player | None, str]:
        return self._solver.decide(state)

    def stubborn_moves(self, state: S, winner: Player | None) -> Iterator[str]:
        yield from self._solver.solve(state).best_moves


def winner_from(game: Game[S], state: S, search: Search) -> Player | None:
    """The winner with best play, from a position that may be finished."""
    outcome = game.outcome(state)
    return outcome.winner if outcome else search.decide(state)[0]
