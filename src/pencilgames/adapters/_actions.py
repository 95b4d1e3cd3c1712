"""A game whose moves are numbers and whose states are arrays."""

import operator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pencilgames._core.abilities import declared_name, has_built_in_method
from pencilgames._core.errors import ArgumentError, IllegalMoveError, quote
from pencilgames._core.protocol import O, Outcome, X
from pencilgames._grids.tables import plane_builder

SEATS = (X, O)


class NumberedGame:
    """Action `n` is `game.all_moves()[n]`, and player 0 is X."""

    def __init__(self, game: Any) -> None:
        is_observable = hasattr(game, "all_moves") and hasattr(game, "observe")
        if isinstance(game, type) or not is_observable:
            raise ArgumentError(
                f"an adapter needs a game with all_moves and observe, not {quote(game)}"
            )
        self.game = game
        self.name = declared_name(game)
        self.moves: tuple[str, ...] = tuple(game.all_moves())
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self.shape = np.array(game.observe(game.initial_state()), np.int8).shape
        # What a built-in game's `observe` calls can also give bytes, which is faster.
        is_usual = has_built_in_method(game, "observe")
        self._observe_with = getattr(game, "_observe", None) if is_usual else None

    def mover(self, state: Any) -> int:
        return SEATS.index(self.game.current_player(state))

    def legal_actions(self, state: Any) -> list[int]:
        actions: list[int] = self.mask(state).nonzero()[0].tolist()
        return actions

    def mask(self, state: Any) -> NDArray[np.int8]:
        """A new array with a 1 for each legal action."""
        legal = self.game.legal_moves(state)
        # Pigpen's moves are a set of bits already, so no word need be looked up.
        if hasattr(legal, "mask_over") and (ready := legal.mask_over(self.moves)):
            return np.frombuffer(bytearray(ready), np.int8)
        mask, actions = bytearray(len(self.moves)), self.actions
        for move in legal:
            mask[actions[move]] = 1
        return np.frombuffer(mask, np.int8)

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
        """A new array of the game's planes."""
        if self._observe_with is None:
            return np.array(self.game.observe(state), dtype=np.int8)
        data = self._observe_with(state, plane_builder(bytes))
        return np.ndarray(self.shape, np.int8, bytearray(data))

    def __reduce__(self) -> tuple[Any, ...]:
        return NumberedGame, (self.game,)


def returns(outcome: Outcome | None) -> list[float]:
    return [float(outcome.value(seat)) for seat in SEATS] if outcome else [0.0, 0.0]
