"""Bots for people to play against: the levels, the hints, and a word to avoid."""

from collections.abc import Sequence
from random import Random
from typing import Any

import attrs

from pencilgames._core.abilities import Abilities
from pencilgames._core.protocol import Bot, Game, S
from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._base import BuiltInBot, prepare
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._vocabulary import limit_first_move

LEVELS = ("easy", "medium", "hard", "expert")
# A hebe is a shrub, but the word is also a slur, so we never suggest or play it by
# choice. It stays in the standard lexicon, which never changes.
HEBE = "HEBE"


def offerable(moves: Sequence[str]) -> Sequence[str]:
    """The moves that we may offer: all but HEBE, unless it is the only one."""
    if HEBE not in moves:
        return moves
    return [move for move in moves if move != HEBE] or moves


@attrs.frozen
class HebeFilter:
    """Wraps a built-in bot, and has it choose again if it has chosen HEBE."""

    bot: Bot[Any]

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        move = self.bot(game, state, rng)
        if move != HEBE:
            return move
        others = offerable(game.legal_moves(state))
        return self.bot(limit_first_move(game, state, others), state, rng)


@prepare.register
def _prepare_inner_bot(bot: HebeFilter, game: object) -> None:
    prepare(bot.bot, game)


def bot_of_level(level: str, game: Game[S]) -> Bot[S]:
    return HebeFilter(unfiltered_level(level, game))


def unfiltered_level(level: str, game: Game[S]) -> BuiltInBot:
    known = _common_words(game)
    bots: dict[str, BuiltInBot] = {
        "easy": MCTSBot(simulations=8, vocabulary=known),
        # Few simulations make it beatable and repeatable. The time only caps the wait.
        "medium": MCTSBot(simulations=400, seconds=1, vocabulary=known),
        "hard": AlphaBetaBot(seconds=0.5, vocabulary=known),
        "expert": ExpertBot(),
    }
    return bots[level]


def hint(game: Game[S], state: S) -> str:
    """A good move, and at Pigpen a word that people know if one fits."""
    bot = ExpertBot(seconds=0.5, vocabulary=_common_words(game))
    return HebeFilter(bot)(game, state, Random(0))


def needs_an_obscure_word(game: Game[S], state: S) -> bool:
    """Whether the player must move, and no common word fits."""
    known_moves, legal = Abilities(game).known_moves, game.legal_moves(state)
    return bool(known_moves and legal and known_moves("common").isdisjoint(legal))


def _common_words(game: Game[S]) -> str | None:
    return "common" if Abilities(game).known_moves else None
