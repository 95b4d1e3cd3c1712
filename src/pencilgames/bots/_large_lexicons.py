"""Keeping to the clock when the lexicon is so large that single steps are slow."""

import contextlib
import math
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import TypeVar

from pencilgames._core.abilities import Abilities
from pencilgames._core.protocol import Game, S
from pencilgames._core.search import (
    LARGE_LEXICON,
    WIN,
    Budget,
    Guess,
    OutOfTimeError,
    enforced_budget,
)
from pencilgames.bots._clock import budget_for, thinking_time
from pencilgames.bots._vocabulary import Vocabulary

T = TypeVar("T")

# A search sorts and scores all the words in steps that can't be interrupted. With this
# much time for each word, those steps fit into the margin that the clock leaves.
_SECONDS_FOR_A_WORD = 5e-6


def number_of_words_if_large(game: Game[S]) -> int:
    """The size of a large lexicon, or else 0."""
    abilities = Abilities(game)
    count = (
        len(abilities.all_moves())
        if abilities.known_moves and abilities.all_moves
        else 0
    )
    return count if count > LARGE_LEXICON else 0


def search_in_time(
    search: Callable[[], T],
    game: Game[S],
    state: S,
    vocabulary: Vocabulary,
    seconds: float | None,
) -> T | Guess:
    """Run a search that the rules can interrupt, or guess if time is too short."""
    began = perf_counter()
    legal = game.legal_moves(state)
    if not legal:
        return search()  # It has the words for a game that is over.
    in_hand = Guess((legal[0],), 0.0, 0)
    # That is all that RandomBot does, and a further step may take a few times as long.
    if thinking_time(None) < 5 * (perf_counter() - began):
        return in_hand
    budget = budget_for(seconds)
    token = enforced_budget.set(budget)
    try:
        if thinking_time(None) < _SECONDS_FOR_A_WORD * number_of_words_if_large(game):
            return (
                _look_one_move_ahead(game, state, legal, vocabulary, budget) or in_hand
            )
        return search()
    except OutOfTimeError:
        return in_hand
    finally:
        enforced_budget.reset(token)


def _look_one_move_ahead(
    game: Game[S],
    state: S,
    legal: Sequence[str],
    vocabulary: Vocabulary,
    budget: Budget,
) -> Guess | None:
    abilities, mover = Abilities(game), game.current_player(state)
    known = None
    if vocabulary is not None and abilities.known_moves:
        known = abilities.known_moves(vocabulary)
    best = None
    with contextlib.suppress(OutOfTimeError):
        for move in legal:
            budget.spend(1)
            if known is not None and move not in known:
                continue
            after = game.apply_move(state, move)
            if outcome := game.outcome(after):
                score = WIN * outcome.value(mover)
            else:
                score = abilities.evaluate(after) if abilities.evaluate else 0.0
                score *= 1 if game.current_player(after) == mover else -1
            if score > (best.score if best else -math.inf):
                best = Guess((move,), score, 1)
    return best
