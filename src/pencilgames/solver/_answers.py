"""The three questions that the solver answers: `solve`, `analyze` and `decide`."""

import contextlib
from collections.abc import Iterator

import attrs

from pencilgames._core.abilities import symmetries_of
from pencilgames._core.checks import check_count, check_is_game
from pencilgames._core.clock import Budget, SearchLimitError, under_the_users_clock
from pencilgames._core.knowledge import knowledge_of
from pencilgames._core.protocol import Game, Player, S
from pencilgames.solver._book import book_move
from pencilgames.solver._general import (
    DEFAULT_MAX_NODES,
    Solution,
    Solver,
    raise_if_endless,
)
from pencilgames.solver._searches import new_search

# Loading a book takes about as long as trying this many moves.
_COST_OF_BOOK = 10_000
# The default budget for a game that has a search of its own.
_FAST_MAX_NODES = 500_000_000
# Looking for a repeated position goes over the budget, so it is done only where the
# budget is so large that it adds at most 1%.
_NODES_TO_LOOK_FOR_A_REPEAT = 2000
_SMALLEST_BUDGET_TO_LOOK = 100 * _NODES_TO_LOOK_FOR_A_REPEAT


def solve(game: Game[S], state: S, *, max_nodes: int = DEFAULT_MAX_NODES) -> Solution:
    """Return the exact result of best play from a position.

    Args:
        game: Any game. Its `evaluate` and `symmetries` only speed the search.
        state: The position, which may be finished.
        max_nodes: How many moves the search may try. The default solves any
            position of O-X Layers.

    Returns:
        The winner, the length of the game and the best moves.

    Raises:
        SearchLimitError: The answer needs more nodes, a `bots.clock` has run out,
            a position repeats, or a line of play passes Python's recursion limit.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.solver import solve
        >>> game = TicTacToe()
        >>> solve(game, game.parse_state("X.O...... X"))
        Solution(winner=<Player.X: 'X'>, plies=5, best_moves=('4', '7', '9'))
    """
    with _budget_for(game, state, max_nodes) as budget:
        return Solver(game, budget).solve(state)


def analyze(
    game: Game[S], state: S, *, max_nodes: int = DEFAULT_MAX_NODES
) -> dict[str, Solution]:
    """Solve the position after each legal move.

    Args:
        game: Any game.
        state: The position.
        max_nodes: How many moves all the searches together may try.

    Returns:
        The solution after each move, in the order of `legal_moves`. It is empty for a
            finished game.

    Raises:
        SearchLimitError: The answers need more nodes, a `bots.clock` has run out,
            a position repeats, or a line of play passes Python's recursion limit.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.solver import analyze
        >>> game = TicTacToe()
        >>> solutions = analyze(game, game.parse_state("X........ O"))
        >>> [move for move in solutions if solutions[move].winner is None]
        ['5']
    """
    known: dict[S, Solution] = {}
    solutions = {}
    with _budget_for(game, state, max_nodes) as budget:
        solver = Solver(game, budget)
        for move in game.legal_moves(state):
            after = game.apply_move(state, move)
            if after not in known:
                known[after] = solver.solve(after)
                known.update(_solutions_of_images(game, after, known[after]))
            solutions[move] = known[after]
    return solutions


def _solutions_of_images(
    game: Game[S], state: S, solution: Solution
) -> Iterator[tuple[S, Solution]]:
    """Yield each state that is symmetric to `state`, with the solution mapped to it.

    Nothing is yielded for a draw, because its length depends on the order of the moves,
    which a symmetry changes.
    """
    if solution.winner is None:
        return
    for image, image_of_move in symmetries_of(game, state):
        best = {image_of_move[move] for move in solution.best_moves}
        in_order = tuple(move for move in game.legal_moves(image) if move in best)
        yield image, attrs.evolve(solution, best_moves=in_order)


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

    The answer is never a guess. At Pigpen this is far faster than `solve`, which also
    finds the fastest win and every best move.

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
        SearchLimitError: The answer needs more nodes, a `bots.clock` has run out,
            a position repeats, or a line of play passes Python's recursion limit.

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
        has_own_search = knowledge_of(game).make_search is not None
        max_nodes = _FAST_MAX_NODES if has_own_search else DEFAULT_MAX_NODES
    with _budget_for(game, state, max_nodes) as budget:
        if outcome := game.outcome(state):
            return Decision(outcome.winner, None)
        if max_nodes >= _COST_OF_BOOK and (move := book_move(game, state)):
            return Decision(game.current_player(state), move)
        winner, move = new_search(game, budget).decide(state)
        return Decision(winner, move)


@contextlib.contextmanager
def _budget_for(game: Game[S], state: S, max_nodes: int) -> Iterator[Budget]:
    """Yield a budget of `max_nodes` under the user's clock, for a search from `state`.

    If the nodes run out because a position repeats, the error that is raised says so.
    """
    check_count("max_nodes", max_nodes)
    with under_the_users_clock() as time:
        try:
            yield time.with_nodes(max_nodes)
        except SearchLimitError:
            if max_nodes >= _SMALLEST_BUDGET_TO_LOOK:
                raise_if_endless(game, state, _NODES_TO_LOOK_FOR_A_REPEAT)
            raise
