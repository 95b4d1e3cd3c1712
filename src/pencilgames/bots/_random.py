"""The bot that plays any legal move."""

from random import Random

import attrs

from pencilgames._core.protocol import Game, S
from pencilgames.bots._base import BuiltInBot, check_unfinished
from pencilgames.bots._vocabulary import Vocabulary, frozen_vocabulary, limit_to_known


@attrs.frozen(kw_only=True, repr=False)
class RandomBot(BuiltInBot):
    """Plays any legal move, each with the same chance.

    Args:
        vocabulary: At Pigpen, the words that the bot knows: a `Lexicon`, a bundled
            name or a list. When none fits it passes if it may, and otherwise plays
            another word of the game's lexicon, as the rules demand.

    Raises:
        ArgumentError: The vocabulary is not a name or a collection of words.

    Examples:
        >>> from random import Random
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.bots import RandomBot
        >>> game = TicTacToe()
        >>> state = game.parse_state("XX.OO.... X")
        >>> RandomBot()(game, state, Random(1))
        '6'
    """

    vocabulary: Vocabulary = attrs.field(default=None, converter=frozen_vocabulary)

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        """Choose a move.

        Args:
            game: The rules.
            state: The position.
            rng: The source of all the bot's random choices.

        Returns:
            A legal move.

        Raises:
            ArgumentError: The game is over, or can't use the bot's vocabulary.
        """
        moves = game.legal_moves(state)
        if self.vocabulary is not None or not moves:
            check_unfinished(game, state)
            limited, _ = limit_to_known(game, state, self.vocabulary)
            moves = limited.legal_moves(state)
        return rng.choice(moves)
