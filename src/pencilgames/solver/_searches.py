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
    """The game's own search if it has one, and otherwise the general one."""
    if make_search := knowledge_of(game).make_search:
        return make_search(budget, known)
    return Solver(game, budget)


def winner_from(game: Game[S], state: S, search: Search[S]) -> Player | None:
    """The winner with best play, from a position that may be finished."""
    outcome = game.outcome(state)
    return outcome.winner if outcome else search.decide(state)[0]


def move_that_keeps(
    game: Game[S], state: S, search: Search[S], winner: object, moves: Iterable[str]
) -> str | None:
    """One of these moves after which best play gives this result, if there is one."""
    mover, evaluate = game.current_player(state), getattr(game, "evaluate", None)
    after = {move: game.apply_move(state, move) for move in moves}

    def promise(move: str) -> float:
        if not evaluate or game.outcome(after[move]):
            return math.inf
        is_ours = game.current_player(after[move]) == mover
        return float(evaluate(after[move]) * (1 if is_ours else -1))

    in_order = sorted(after, key=promise, reverse=True)
    kept = (m for m in in_order if winner_from(game, after[m], search) == winner)
    return next(kept, None)
