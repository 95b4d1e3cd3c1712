"""What the strategies draw: a game and its moves, which is how a failure prints."""

import functools
from typing import NamedTuple

from tests.support.models import model_after


class Ply(NamedTuple):
    """A move and the states on either side of it."""

    before: object
    move: str
    after: object


class Play:
    """A game from its start, finished or not.

    The moves are replayed only when a test asks, so an error in one of them is
    reported together with the play.
    """

    def __init__(self, game, moves=()):
        self.game, self.moves = game, tuple(moves)

    def __repr__(self):
        options = ", ".join(f"{k}={v!r}" for k, v in self.game.options.items())
        moves = " ".join(self.moves) or "no moves"
        return f"<{type(self.game).__name__}({options}): {moves}>"

    @functools.cached_property
    def states(self):
        states = [self.game.initial_state()]
        for move in self.moves:
            states.append(self.game.apply_move(states[-1], move))
        return states

    @property
    def state(self):
        return self.states[-1]

    @property
    def outcome(self):
        return self.game.outcome(self.state)

    @property
    def plies(self):
        return list(map(Ply, self.states, self.moves, self.states[1:]))

    @property
    def model(self):
        """The slow model, after the last move."""
        return model_after(self.game, self.moves)

    def beside_the_model(self):
        """Yield each state, with the slow model in the same position."""
        model = model_after(self.game)
        yield self.states[0], model
        for _, move, state in self.plies:
            model.play(move)
            yield state, model
