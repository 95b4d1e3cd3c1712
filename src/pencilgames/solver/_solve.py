"""Turning proofs of forced wins into exact solutions."""

import contextlib
from collections.abc import Iterator
from typing import Generic

import attrs

from pencilgames._core.budget import Budget, SearchLimitError
from pencilgames._core.checks import check_count
from pencilgames._core.protocol import Game, Player, S
from pencilgames.solver._prover import NEVER, Prover, images, symmetries_of

DEFAULT_MAX_NODES = 2_000_000


@attrs.frozen
class Solution:
    """What best play gives from a position. Each argument is also an attribute.

    Args:
        winner: Who can force a win, or `None` for a draw.
        plies: The moves still to play when the winner hurries and the loser delays.
            In a draw, those played when each side takes the first of its best moves.
        best_moves: Every move that keeps the winner and, unless it is a draw, the
            plies, in the order of `legal_moves`. A finished game has none.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.solver import solve
        >>> game = TicTacToe()
        >>> solution = solve(game, game.initial_state())
        >>> print(solution.winner, solution.plies)
        None 9
    """

    winner: Player | None
    plies: int
    best_moves: tuple[str, ...]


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
        SearchLimitError: The answer needs more nodes, or a line of play is longer
            than Python's recursion limit.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.solver import solve
        >>> game = TicTacToe()
        >>> solve(game, game.parse_state("X.O...... X"))
        Solution(winner=<Player.X: 'X'>, plies=5, best_moves=('4', '7', '9'))
    """
    check_count("max_nodes", max_nodes)
    return Solver(game, Budget(max_nodes)).solve(state)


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
        SearchLimitError: The answers need more nodes, or a line of play is longer
            than Python's recursion limit.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.solver import analyze
        >>> game = TicTacToe()
        >>> solutions = analyze(game, game.parse_state("X........ O"))
        >>> [move for move in solutions if solutions[move].winner is None]
        ['5']
    """
    check_count("max_nodes", max_nodes)
    solver = Solver(game, Budget(max_nodes))
    known: dict[S, Solution] = {}
    solutions = {}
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
    """The solutions of a state's images."""
    # The length of a draw depends on the order of the moves, which images change.
    if solution.winner is not None:
        for image, moves in symmetries_of(game, state):
            best = {moves[move] for move in solution.best_moves}
            in_order = tuple(move for move in game.legal_moves(image) if move in best)
            yield image, attrs.evolve(solution, best_moves=in_order)


@contextlib.contextmanager
def _recursion_as_a_limit() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise SearchLimitError(
            "a line of play is longer than Python's recursion limit allows: "
            "start nearer the end, or raise it with sys.setrecursionlimit"
        ) from None


class Solver(Generic[S]):
    """Asks of each player, at ever greater depths, whether they can force a win."""

    def __init__(self, game: Game[S], budget: Budget) -> None:
        self._game = game
        self._provers = {player: Prover(game, player, budget) for player in Player}

    def solve(self, state: S) -> Solution:
        if outcome := self._game.outcome(state):
            return Solution(outcome.winner, 0, ())
        with _recursion_as_a_limit():
            winner, plies = self._first_win(state, list(Player))
            best_moves = tuple(self._best_moves(state, winner, plies))
            # The win found may not be the fastest. Finding the best moves has filled
            # the table, so it is now cheap to ask for a faster one.
            while (
                winner
                and (faster := self._provers[winner].prove(state, plies - 1)) < plies
            ):
                plies = faster
                best_moves = tuple(self._best_moves(state, winner, plies))
            if winner is None:
                plies = self._length_of_draw(state)
        return Solution(winner, plies, best_moves)

    def decide(self, state: S) -> tuple[Player | None, str]:
        """Return the winner from an unfinished position, and a move that keeps it."""
        game = self._game
        with _recursion_as_a_limit():
            winner, plies = self._first_win(state, list(Player))
            if winner in (None, game.current_player(state)):
                return winner, next(self._best_moves(state, winner, plies))
        return winner, game.legal_moves(state)[0]

    def _first_win(self, state: S, players: list[Player]) -> tuple[Player | None, int]:
        """Which of these players can force a win, and a bound on the plies it takes."""
        mover = None if self._game.outcome(state) else self._game.current_player(state)
        at_least = dict.fromkeys(players, 0)
        while True:
            player = min(at_least, key=at_least.__getitem__)
            depth = at_least[player]
            if depth >= NEVER:
                return None, 0
            # Most games are won on the winner's own move, so try only those depths.
            depth += depth % 2 != (player == mover)
            at_least[player] = self._provers[player].prove(state, depth)
            if at_least[player] <= depth:
                return player, at_least[player]

    def _best_moves(self, state: S, winner: Player | None, plies: int) -> Iterator[str]:
        game = self._game
        mover = Player(game.current_player(state))
        known: dict[S, bool] = {}
        for move in game.legal_moves(state):
            after = game.apply_move(state, move)
            if after not in known:
                if winner is None:
                    is_best = self._first_win(after, [mover.opponent])[0] is None
                elif winner is mover:
                    is_best = self._provers[winner].prove(after, plies - 1) < plies
                else:
                    is_best = self._provers[winner].prove(after, plies - 2) > plies - 2
                known.update(dict.fromkeys(images(game, after), is_best))
            if known[after]:
                yield move

    def _length_of_draw(self, state: S) -> int:
        line = {state}
        while not self._game.outcome(state):
            state = self._game.apply_move(state, next(self._best_moves(state, None, 0)))
            if state in line:
                raise SearchLimitError("best play repeats a position, and never ends")
            line.add(state)
        return len(line) - 1
