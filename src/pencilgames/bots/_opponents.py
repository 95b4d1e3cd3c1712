"""Bots for people to play against: the levels, the hints, and a word to avoid."""

from collections.abc import Sequence
from random import Random
from typing import Any, cast

import attrs

from pencilgames._core.checks import check_choice, check_is_game
from pencilgames._core.protocol import Bot, Game, S
from pencilgames._registry import GAMES
from pencilgames.bots._alpha_beta import AlphaBetaBot
from pencilgames.bots._base import BuiltInBot, prepare
from pencilgames.bots._expert import ExpertBot
from pencilgames.bots._mcts import MCTSBot
from pencilgames.bots._vocabulary import limit_first_move
from pencilgames.extras import Worded

LEVELS: tuple[str, ...] = ("easy", "medium", "hard", "expert")
"""The levels that `opponent` takes, from the weakest to the strongest."""

# A hebe is a shrub, but the word is also a slur, so we never suggest or play it by
# choice. It stays in the standard lexicon, which never changes.
HEBE = "HEBE"


def moves_to_offer(game: Game[S], state: S) -> list[str]:
    """List the legal moves that are fit to show to a person.

    Args:
        game: The rules.
        state: The position.

    Returns:
        The legal moves, less HEBE unless it is the only one. That word of Pigpen's
            `standard` lexicon is a shrub, but also a slur.

    Examples:
        >>> from pencilgames import Pigpen, bots
        >>> game = Pigpen(lexicon=["bad", "hebe"])
        >>> bots.moves_to_offer(game, game.initial_state())
        ['BAD']
    """
    return list(without_hebe_if_possible(game.legal_moves(state)))


def without_hebe_if_possible(moves: Sequence[str]) -> Sequence[str]:
    if HEBE not in moves:
        return moves
    return [move for move in moves if move != HEBE] or moves


@attrs.frozen(repr=False)
class HebeFilter:
    """Wraps a built-in bot, and has it choose again if it has chosen HEBE."""

    bot: Bot[Any]

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        move = self.bot(game, state, rng)
        if move != HEBE:
            return move
        others = moves_to_offer(game, state)
        return self.bot(limit_first_move(game, state, others), state, rng)

    def __repr__(self) -> str:
        return repr(self.bot)


@prepare.register
def _prepare_inner_bot(bot: HebeFilter, game: object) -> None:
    prepare(bot.bot, game)


def opponent(level: str, game: Game[S]) -> Bot[S]:
    """Make a bot for a person to play against.

    At Pigpen it plays HEBE only if it must, and below `"expert"` it keeps to the
    `common` words where one fits.

    Args:
        level: One of `LEVELS`.
        game: The game that it will play.

    Returns:
        The bot.

    Raises:
        ArgumentError: The level is unknown, or `game` is not a game.

    Examples:
        >>> from pencilgames import TicTacToe, arena, bots
        >>> game = TicTacToe()
        >>> easy, expert = bots.opponent("easy", game), bots.opponent("expert", game)
        >>> print(arena.play(game, expert, easy, seed=1).outcome)
        X wins
    """
    check_choice("level", level, LEVELS)
    check_is_game(game)
    bot = HebeFilter(unfiltered_level(level, game))
    prepare(bot, game)  # Or its first move could not be stopped while its tables load.
    return bot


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
    """Suggest a good move, within about half a second.

    Args:
        game: The rules.
        state: The position.

    Returns:
        One of `moves_to_offer`. At Pigpen it is a `common` word if one fits.

    Raises:
        ArgumentError: The game is over.

    Examples:
        >>> from pencilgames import TicTacToe, bots
        >>> game = TicTacToe()
        >>> bots.hint(game, game.parse_state("XX.OO.... X"))
        '3'
    """
    bot = ExpertBot(seconds=0.5, vocabulary=_common_words(game))
    return HebeFilter(bot)(game, state, Random(0))


def needs_an_obscure_word(game: Game[S], state: S) -> bool:
    """Whether the player must move, and no common word fits."""
    if not (_common_words(game) and (legal := game.legal_moves(state))):
        return False
    return cast(Worded, game).known_moves("common").isdisjoint(legal)


def _common_words(game: Game[S]) -> str | None:
    # Another game of words would not know the name of our lexicon.
    return "common" if isinstance(game, GAMES["pigpen"]) else None
