"""O-X Layers bound to the protocol."""

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from pencilgames._base.errors import check_choice, foreign_state
from pencilgames._base.notation import parse_with
from pencilgames._base.protocol import Game, Player
from pencilgames.extras import Planes
from pencilgames.ox_layers import _extras, _notation, _rules
from pencilgames.ox_layers._state import State
from pencilgames.ox_layers._tables import CELLS, CUBE


@attrs.frozen(kw_only=True)
class OXLayers(Game[State]):
    """O-X Layers. It meets `extras.FullGame`.

    Attributes:
        first_move_sends: Whether X's first move picks O's layer, as every later
            move does. Pass `first_move_sends=False` to free O's first move too.
    """

    first_move_sends: bool = True

    def __attrs_post_init__(self) -> None:
        check_choice("first_move_sends", self.first_move_sends, (True, False))

    @property
    def name(self) -> str:
        """`"ox-layers"`."""
        return "ox-layers"

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that rebuild this game, as JSON values."""
        return {"first_move_sends": self.first_move_sends}

    def initial_state(self) -> State:
        """Return the empty cube, with X to move."""
        return State(0, 0, CUBE, None, self.first_move_sends)

    def current_player(self, state: State, /) -> Player:
        """Return whose turn it is."""
        return self._own(state).turn

    # A state carries its rules, so the pure functions serve as they are.
    legal_moves = staticmethod(_rules.legal_moves)
    """The function `ox_layers.legal_moves`."""
    apply_move = staticmethod(_rules.apply_move)
    """The function `ox_layers.apply_move`."""
    outcome = staticmethod(_rules.outcome)
    """The function `ox_layers.outcome`."""

    def parse_move(self, text: str, /) -> str:
        """Return the cell that `text` names, or raise `NotationError`."""
        return parse_with(_notation.read_move, text)

    def format_state(self, state: State, /) -> str:
        """Return the position as one line: layers, turn and required layer."""
        return _notation.format_state(self._own(state))

    def parse_state(self, text: str, /) -> State:
        """Return the state that `format_state` wrote, or raise `NotationError`."""
        return _notation.parse_state(text, self.first_move_sends)

    def evaluate(self, state: State, /) -> float:
        """Guess the mover's lead from each player's threats and open lines."""
        return _extras.evaluate(self._own(state))

    def all_moves(self) -> tuple[str, ...]:
        """Return the 26 cells in the order T1 to B9."""
        return CELLS

    def observe(self, state: State, /) -> Planes:
        """Return 4 planes of 3 layers by 9 cells, from the mover's side."""
        return _extras.observe(self._own(state))

    def symmetries(self, state: State, /) -> Sequence[tuple[State, Mapping[str, str]]]:
        """Return the four mirror images, each with its map of moves."""
        return _extras.symmetries(self._own(state))

    def _own(self, state: State) -> State:
        if not isinstance(state, State):
            raise foreign_state(state, "O-X Layers")
        return state
