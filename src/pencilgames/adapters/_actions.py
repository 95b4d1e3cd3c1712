"""A game whose moves are numbers and whose states are arrays."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pencilgames._core.abilities import Abilities
from pencilgames._core.errors import ArgumentError, IllegalMoveError, quote
from pencilgames._core.protocol import O, X

SEATS = (X, O)


class NumberedGame:
    """Action `n` is `game.all_moves()[n]`, and player 0 is X."""

    def __init__(self, game: Any) -> None:
        abilities = Abilities(game)
        if isinstance(game, type) or not (abilities.all_moves and abilities.observe):
            raise ArgumentError(
                f"an adapter needs a game with all_moves and observe, not {quote(game)}"
            )
        self.game = game
        self.name = abilities.declared_name
        self.moves: tuple[str, ...] = tuple(game.all_moves())
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self.shape = self.observe(game.initial_state()).shape

    def mover(self, state: Any) -> int:
        return SEATS.index(self.game.current_player(state))

    def legal_actions(self, state: Any) -> list[int]:
        return sorted(map(self.actions.__getitem__, self.game.legal_moves(state)))

    def move(self, action: Any) -> str:
        try:
            number = operator.index(action)
        except TypeError:
            number = -1
        if not 0 <= number < len(self.moves):
            message = f"an action is a whole number from 0 to {len(self.moves) - 1}"
            raise IllegalMoveError(
                action, f"{message}, not {action!r}", reason="unreadable"
            )
        return self.moves[number]

    def observe(self, state: Any) -> NDArray[np.int8]:
        return np.array(self.game.observe(state), dtype=np.int8)

    def returns(self, state: Any) -> list[float]:
        outcome = self.game.outcome(state)
        return [float(outcome.value(seat)) if outcome else 0.0 for seat in SEATS]
