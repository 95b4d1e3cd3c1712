"""A game's moves as numbers and its states as NumPy arrays, with no framework."""

import contextlib
import operator
from typing import Any, Generic, SupportsIndex, cast

from pencilgames._core.abilities import (
    has_built_in_method,
    observation_high_of,
    standard_spelling,
)
from pencilgames._core.checks import check_that
from pencilgames._core.errors import (
    ArgumentError,
    IllegalMoveError,
    NotationError,
    missing_extra,
    quote,
)
from pencilgames._core.protocol import Game, S
from pencilgames._grids.tables import plane_builder

try:
    import numpy as np
    from numpy.typing import NDArray
except ImportError as _error:
    raise missing_extra("adapters.arrays", "numpy") from _error

__all__ = ["Encoder"]

_INT8 = np.dtype(np.int8)


class Encoder(Generic[S]):
    """Turns moves into action numbers, and states into observations and masks.

    Args:
        game: A game with `all_moves` and `observe`.

    Attributes:
        moves: The game's `all_moves()`. Action `n` is `moves[n]`.

    Raises:
        ArgumentError: The game lacks one of those methods, or has a wrong
            `observation_high`.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.adapters.arrays import Encoder
        >>> game = TicTacToe()
        >>> encoder = Encoder(game)
        >>> state = game.apply_move(game.initial_state(), encoder.move(4))
        >>> encoder.observe(state).shape, encoder.mask(state).tolist()
        ((3, 3, 3), [1, 1, 1, 1, 0, 1, 1, 1, 1])
    """

    def __init__(self, game: Game[S]) -> None:
        is_observable = hasattr(game, "all_moves") and hasattr(game, "observe")
        is_right = is_observable and not isinstance(game, type)
        check_that("game", game, is_right, "a game with all_moves and observe")
        self._game = cast(Any, game)
        self.moves: tuple[str, ...] = tuple(self._game.all_moves())
        self._actions = {move: action for action, move in enumerate(self.moves)}
        self._high = observation_high_of(game)
        self._shape = np.shape(self._game.observe(game.initial_state()))
        # A built-in game can also build its planes as bytes, which is much faster.
        is_usual = has_built_in_method(game, "observe")
        self._observe_with = getattr(game, "_observe", None) if is_usual else None
        self._builder = plane_builder(bytes)

    def action(self, move: str) -> int:
        """Find a move's number.

        Args:
            move: One of `moves`, in any spelling that the game reads.

        Returns:
            Its place in `moves`, counting from 0.

        Raises:
            IllegalMoveError: The game has no such move.
        """
        with contextlib.suppress(KeyError, TypeError, NotationError):
            if move in self._actions:
                return self._actions[move]
            return self._actions[standard_spelling(self._game, move)]
        message = f"{quote(move)} is none of the game's moves"
        raise IllegalMoveError(move, message, reason="unreadable")

    def move(self, action: SupportsIndex) -> str:
        """Find the move that has a number.

        Args:
            action: A whole number, which may be one of NumPy's.

        Returns:
            The move, whether it is legal just now or not.

        Raises:
            IllegalMoveError: No move has that number.
        """
        with contextlib.suppress(TypeError):
            number = operator.index(action)
            if 0 <= number < len(self.moves):
                return self.moves[number]
        rule = f"an action is a whole number from 0 to {len(self.moves) - 1}"
        raise IllegalMoveError(action, f"{rule}, not {action!r}", reason="unreadable")

    def observe(self, state: S) -> NDArray[np.int8]:
        """Describe a position for a network.

        Args:
            state: The position.

        Returns:
            A new array of the game's planes, from the side of the player to move.

        Raises:
            ArgumentError: The planes hold something other than whole numbers from 0 to
                the game's `observation_high`.
        """
        if self._observe_with:
            data = self._observe_with(state, self._builder)
            return np.ndarray(self._shape, _INT8, bytearray(data))
        given = np.asarray(self._game.observe(state))
        planes: NDArray[np.int8] = given.clip(0, self._high).astype(np.int8)
        if (planes != given).any():
            raise ArgumentError(
                f"for the state {state!r}, observe gave numbers other than whole ones "
                f"from 0 to {self._high}: the game needs a larger observation_high"
            )
        return planes

    def mask(self, state: S) -> NDArray[np.int8]:
        """Mark the legal moves.

        Args:
            state: The position.

        Returns:
            A new array, with a 1 for each legal action and a 0 for each other.
        """
        legal = self._game.legal_moves(state)
        # A game's moves may be a bit set already, and then none need be looked up.
        if hasattr(legal, "mask_over") and (ready := legal.mask_over(self.moves)):
            return np.frombuffer(bytearray(ready), np.int8)
        mask = bytearray(len(self.moves))
        actions = self._actions
        for move in legal:
            mask[actions[move]] = 1
        return np.frombuffer(mask, np.int8)

    def __reduce__(self) -> tuple[Any, ...]:
        return Encoder, (self._game,)
