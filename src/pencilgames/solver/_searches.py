"""Choosing a game's search, and the questions that several tools ask of one."""

import math
from collections.abc import Iterable

from pencilgames._core.clock import Budget
from pencilgames._core.knowledge import knowledge_of
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.search import KnownMoves, Search
from pencilgames.solver._general import Solver


def new_search(
    game: Game[S], budget: Budget, known: KnownMoves | None = None
) -> Search[S]:
    """Build the game's own search if it has one, and otherwise the general solver."""
    if make_search := knowledge_of(game).make_search:
        return make_search(budget, known)
    return Solver(game, budget)


def winner_from(game: Game[S], state: S, search: Search[S]) -> Player | None:
    """Return the winner with best play, or `None` for a draw. The game may be over."""
    if outcome := game.outcome(state):
        return outcome.winner
    winner, _ = search.decide(state)
    return winner


def move_that_keeps(
    game: Game[S], state: S, search: Search[S], winner: object, moves: Iterable[str]
) -> str | None:
    """Return one of `moves` after which best play gives `winner`, if there is one.

    A `winner` of `None` is a draw. The moves that evaluate best are tried first.
    """
    mover = game.current_player(state)
    evaluate = getattr(game, "evaluate", None)
    after = {move: game.apply_move(state, move) for move in moves}

    def promise(move: str) -> float:
        if not evaluate or game.outcome(after[move]):
            return math.inf
        value = float(evaluate(after[move]))
        return value if game.current_player(after[move]) == mover else -value

    for move in sorted(after, key=promise, reverse=True):
        if winner_from(game, after[move], search) == winner:
            return move
    return None
