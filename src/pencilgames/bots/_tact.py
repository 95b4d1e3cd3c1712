"""Keeping the moves that a game avoids out of what we show to people."""

from random import Random
from typing import Any

import attrs

from pencilgames._core.protocol import Bot, Game, S
from pencilgames._core.word_customs import customs_of
from pencilgames.bots._base import Preparable, SearchBot, SearchResult, prepare
from pencilgames.bots._vocabulary import limit_first_move


def moves_to_offer(game: Game[S], state: S) -> list[str]:
    """List the legal moves that are fit to show to a person.

    Args:
        game: The rules.
        state: The position.

    Returns:
        The legal moves, less any that the game avoids, unless no other is legal.
            Pigpen avoids [one word](../lexicons.md#bundled-lexicons), which is a slur.

    Examples:
        >>> from pencilgames import Pigpen, bots
        >>> game = Pigpen(lexicon=["bad", "hebe"])
        >>> bots.moves_to_offer(game, game.initial_state())
        ['BAD']
    """
    return customs_of(game).offered(game.legal_moves(state))


@attrs.frozen(repr=False)
class TactfulBot(Preparable):
    """Wraps a built-in bot, and has it choose again if its game avoids the move."""

    bot: Bot[Any]

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        move = self.bot(game, state, rng)
        if move not in customs_of(game).avoided:
            return move
        return self.bot(_without_avoided_moves(game, state), state, rng)

    def _prepare(self, game: Any) -> None:
        prepare(self.bot, game)

    def __repr__(self) -> str:
        return repr(self.bot)


@attrs.frozen(repr=False)
class TactfulSearchBot(TactfulBot):
    """A `TactfulBot` for a bot that has `search`, which avoids the same moves there."""

    bot: SearchBot

    def search(self, game: Game[S], state: S, rng: Random) -> SearchResult:
        found = self.bot.search(game, state, rng)
        if found.move not in customs_of(game).avoided:
            return found
        return self.bot.search(_without_avoided_moves(game, state), state, rng)


def _without_avoided_moves(game: Game[S], state: S) -> Game[S]:
    """Return a view of the game in which this position has only `moves_to_offer`."""
    return limit_first_move(game, state, moves_to_offer(game, state))
