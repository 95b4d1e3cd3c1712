"""Suggesting a move to a person."""

import contextlib
import math
from random import Random

from pencilgames._core.clock import Budget, OutOfTimeError, SearchLimitError
from pencilgames._core.protocol import Game, S
from pencilgames._core.word_customs import familiar_moves, familiar_vocabulary
from pencilgames.bots._base import check_unfinished
from pencilgames.bots._clock import thinking_budget
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._tact import TactfulBot, moves_to_offer
from pencilgames.solver._book import book_move
from pencilgames.solver._searches import move_that_keeps, new_search

_SECONDS_FOR_A_HINT = 0.5
_SHARE_FOR_A_GUESS = 0.25


def hint(game: Game[S], state: S) -> str:
    """Suggest a good move, within about half a second.

    Args:
        game: The rules.
        state: The position.

    Returns:
        One of `moves_to_offer`. It keeps the best result that can be proved in the
            time. At Pigpen it is a `common` word if one of those does.

    Raises:
        ArgumentError: The game is over.

    Examples:
        >>> from pencilgames import TicTacToe, bots
        >>> game = TicTacToe()
        >>> bots.hint(game, game.parse_state("XX.OO.... X"))
        '3'
    """
    check_unfinished(game, state)
    known = familiar_vocabulary(game)
    budget = thinking_budget(_SECONDS_FOR_A_HINT)
    if known and (move := _proved_hint(game, state, budget)):
        return move
    bot = ExpertBot(seconds=max(1e-6, budget.seconds_left()), vocabulary=known)
    return TactfulBot(bot)(game, state, Random(0))


def _proved_hint(game: Game[S], state: S, budget: Budget) -> str | None:
    """A word that is proved to win, or else to draw, and a common one if possible."""
    mover, offered = game.current_player(state), moves_to_offer(game, state)
    common = familiar_moves(game)
    proof = budget.with_nodes(math.inf)
    proof.deadline -= _SHARE_FOR_A_GUESS * budget.seconds_left()
    search, best = new_search(game, proof), None
    with contextlib.suppress(OutOfTimeError, SearchLimitError):
        move = book_move(game, state)
        winner, move = (mover, move) if move else search.decide(state)
        if winner == mover.opponent:
            return None
        proof.deadline = budget.deadline  # No time is needed for a guess now.
        best = move if move in offered else None
        for result in dict.fromkeys((winner, None)):
            if best not in common:
                usual = [word for word in offered if word in common]
                best = move_that_keeps(game, state, search, result, usual) or best
            # If only an avoided move keeps the result, a draw is the next best.
            if best := best or move_that_keeps(game, state, search, result, offered):
                break
    return best
