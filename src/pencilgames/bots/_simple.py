"""The two ends of the scale: a bot that never thinks, and one that never errs."""

from random import Random

import attrs

from pencilgames._base.errors import check_count
from pencilgames._base.protocol import Game, S
from pencilgames.bots._common import (
    Vocabulary,
    frozen_vocabulary,
    seen_by_mover,
    short_repr,
)
from pencilgames.solver._solve import DEFAULT_MAX_NODES, solve


@attrs.frozen(kw_only=True, repr=False)
class RandomBot:
    """Plays any legal move, each with the same chance.

    Attributes:
        vocabulary: At Pigpen, the words that the bot knows: a `Lexicon`, a bundled
            name or a list. When none fits it passes if it may, and otherwise plays
            another word of the game's lexicon, as the rules demand.
    """

    vocabulary: Vocabulary = attrs.field(default=None, converter=frozen_vocabulary)

    __repr__ = short_repr

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        """Return a move."""
        moves = game.legal_moves(state)
        if self.vocabulary is not None or not moves:
            moves = seen_by_mover(game, state, self.vocabulary).legal_moves(state)
        return rng.choice(moves)


@attrs.frozen(kw_only=True, repr=False)
class PerfectBot:
    """Plays one of the solver's best moves: the fastest win or the slowest loss.

    It never guesses. Where the solver runs out of nodes, as it does early in a game
    of Pigpen, it raises `SearchLimitError`.

    Attributes:
        max_nodes: The solver's budget for each move.
        vocabulary: As for `RandomBot`. The bot then plays perfectly with those words.
    """

    max_nodes: int = DEFAULT_MAX_NODES
    vocabulary: Vocabulary = attrs.field(default=None, converter=frozen_vocabulary)

    __repr__ = short_repr

    def __attrs_post_init__(self) -> None:
        check_count("max_nodes", self.max_nodes)

    def __call__(self, game: Game[S], state: S, rng: Random) -> str:
        """Return a move."""
        game = seen_by_mover(game, state, self.vocabulary)
        return rng.choice(solve(game, state, max_nodes=self.max_nodes).best_moves)
