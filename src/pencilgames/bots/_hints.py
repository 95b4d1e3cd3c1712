"""Suggesting a move to a person."""

import contextlib
from random import Random

from pencilgames._core.clock import Budget, OutOfTimeError, SearchLimitError
from pencilgames._core.protocol import Game, Player, S
from pencilgames._core.word_customs import familiar_moves, familiar_vocabulary
from pencilgames.bots._base import check_unfinished
from pencilgames.bots._clock import thinking_budget
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._tact import TactfulBot, moves_to_offer
from pencilgames.solver._book import book_move
from pencilgames.solver._searches import move_that_keeps, new_search

_SECONDS_FOR_A_HINT = 0.5
# The rest of the time is kept for a guess, in case the proof is not finished.
_SHARE_FOR_PROOF = 0.75
# A bot's time must be above zero, even when none is left.
_FEWEST_SECONDS = 1e-6


def hint(game: Game[S], state: S) -> str:
    """Suggest a good move, within about half a second.

    Args:
        game: The rules.
        state: The position.

    Returns:
        One of `moves_to_offer`, which keeps the best result that can be proved in the
            time. At Pigpen it is a `common` word, if any of those keeps that result.

    Raises:
        ArgumentError: The game is over.

    Examples:
        >>> from pencilgames import TicTacToe, bots
        >>> game = TicTacToe()
        >>> bots.hint(game, game.parse_state("XX.OO.... X"))
        '3'
    """
    check_unfinished(game, state)
    vocabulary = familiar_vocabulary(game)
    budget = thinking_budget(_SECONDS_FOR_A_HINT)
    if vocabulary and (move := _proved_hint(game, state, budget)):
        return move
    seconds = max(_FEWEST_SECONDS, budget.seconds_left())
    bot = TactfulBot(ExpertBot(seconds=seconds, vocabulary=vocabulary))
    return bot(game, state, Random(0))


def _proved_hint(game: Game[S], state: S, budget: Budget) -> str | None:
    """Return a move that is proved to win, or else to draw, and is fit to offer.

    A word that people know is preferred. The result is `None` if the position is lost,
    or if no such move is proved within the budget.
    """
    mover = game.current_player(state)
    offered = moves_to_offer(game, state)
    familiar = familiar_moves(game)
    proof_budget = budget.share_of_time(_SHARE_FOR_PROOF)
    search = new_search(game, budget)
    best = None
    with contextlib.suppress(OutOfTimeError, SearchLimitError):
        winner: Player | None = mover
        move = book_move(game, state)
        if not move:
            with budget.shortened_to(proof_budget):
                winner, move = search.decide(state)
        if winner == mover.opponent:
            return None
        # No guess is needed now, so the searches below may take all of the time.
        if move in offered:
            best = move
        # If only an avoided move keeps a win, a draw is the next best result.
        results = [None] if winner is None else [winner, None]
        for result in results:
            if best not in familiar:
                candidates = [word for word in offered if word in familiar]
                best = move_that_keeps(game, state, search, result, candidates) or best
            if not best:
                best = move_that_keeps(game, state, search, result, offered)
            if best:
                break
    return best
