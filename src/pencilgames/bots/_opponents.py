"""Bots for people to play against: the levels, the hints, and a word to avoid."""

from collections.abc import Sequence
from random import Random
from typing import Any

import attrs

from pencilgames._core.abilities import Abilities
from pencilgames._core.protocol import Bot, Game
from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._base import prepare
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._vocabulary import limit_first_move

LEVELS = ("easy", "medium", "hard", "expert")
# It is a shrub, and also a slur. It stays in the standard lexicon, which never changes.
AVOIDED_WORD = "HEBE"


def offerable(moves: Sequence[str]) -> Sequence[str]:
    """The moves that we may offer: all but the avoided word, unless it is alone."""
    if AVOIDED_WORD not in moves:
        return moves
    return [move for move in moves if move != AVOIDED_WORD] or moves


def tactful(note: object) -> str:
    """A review's note, without suggesting the avoided word."""
    return str(note).replace(f"where {AVOIDED_WORD} would", "where another word would")


@attrs.frozen
class Polite:
    """A built-in bot that thinks again if it has chosen the avoided word."""

    bot: Bot[Any]

    def __call__(self, game: Game[Any], state: Any, rng: Random) -> str:
        move = self.bot(game, state, rng)
        if move != AVOIDED_WORD:
            return move
        others = offerable(game.legal_moves(state))
        return self.bot(limit_first_move(game, state, others), state, rng)


@prepare.register
def _prepare_inner_bot(bot: Polite, game: object) -> None:
    prepare(bot.bot, game)


def bot_of_level(level: str, game: Game[Any]) -> Bot[Any]:
    known = _common_words(game)
    bots = {
        "easy": MCTSBot(simulations=8, vocabulary=known),
        # Few simulations make it beatable and repeatable. The time only caps the wait.
        "medium": MCTSBot(simulations=400, seconds=1, vocabulary=known),
        "hard": AlphaBetaBot(seconds=0.5, vocabulary=known),
        "expert": ExpertBot(),
    }
    return Polite(bots[level])


def hint(game: Game[Any], state: Any) -> str:
    """A good move, and at Pigpen a word that people know if one fits."""
    bot = ExpertBot(seconds=0.5, vocabulary=_common_words(game))
    return Polite(bot)(game, state, Random(0))


def needs_an_obscure_word(game: Game[Any], state: Any) -> bool:
    """Whether the player must move, and no common word fits."""
    known_moves, legal = Abilities(game).known_moves, game.legal_moves(state)
    return bool(known_moves and legal and known_moves("common").isdisjoint(legal))


def _common_words(game: Game[Any]) -> str | None:
    return "common" if Abilities(game).known_moves else None
