"""The class `OXLayers`, which offers the rules and their extras as a `Game`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from pencilgames._core.checks import check_choice
from pencilgames._core.explainer import Explainer
from pencilgames._core.knowledge import Knowledge
from pencilgames._core.protocol import Game, Outcome, Player, X
from pencilgames._grids.notation import parse_with
from pencilgames._grids.states import diagram_in
from pencilgames._grids.tables import FULL, PlaneBuilder, plane_builder
from pencilgames.drawing import Diagram
from pencilgames.extras import Planes
from pencilgames.ox_layers import _evaluate, _notation, _rules
from pencilgames.ox_layers._rules import CUBE, INDEX, State

# All 27 bits of a plane, which unlike `CUBE` includes the missing centre.
_WHOLE_PLANE = 2**27 - 1


@attrs.frozen(kw_only=True)
class OXLayers(Game[State]):
    """O-X Layers. It meets `extras.FullGame`.

    Args:
        first_move_sends: Whether X's first move picks O's layer, as every later
            move does. With `False`, O's first move may go anywhere too.

    Raises:
        ArgumentError: The option is not `True` or `False`.

    Examples:
        >>> from pencilgames import OXLayers
        >>> game = OXLayers(first_move_sends=False)
        >>> len(game.legal_moves(game.apply_move(game.initial_state(), "T5")))
        25
    """

    first_move_sends: bool = True

    def __attrs_post_init__(self) -> None:
        check_choice("first_move_sends", self.first_move_sends, (True, False))

    def initial_state(self) -> State:
        """Start a game.

        Returns:
            The empty cube, with X to move.
        """
        return State(0, 0, CUBE, None, self.first_move_sends)

    def current_player(self, state: State, /) -> Player:
        """Find out whose turn it is.

        Args:
            state: The position.

        Returns:
            The player to move. The turn changes after a game's last move too.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        return _rules.require_state(state).turn

    # A state carries its option, so the pure functions serve as they are.
    if TYPE_CHECKING:

        def legal_moves(self, state: State) -> tuple[str, ...]: ...
        def apply_move(self, state: State, move: str) -> State: ...
        def outcome(self, state: State) -> Outcome | None: ...

    else:
        # A method that called the function would slow every playout.
        legal_moves = staticmethod(_rules.legal_moves)
        apply_move = staticmethod(_rules.apply_move)
        outcome = staticmethod(_rules.outcome)

    @property
    def name(self) -> str:
        """The game's name in records and on the command line: `"ox-layers"`."""
        return "ox-layers"

    @property
    def options(self) -> dict[str, Any]:
        """The keyword arguments that rebuild this game, as JSON values."""
        return {"first_move_sends": self.first_move_sends}

    def parse_move(self, text: str, /) -> str:
        """Read a move that a person typed, without playing it.

        Args:
            text: What was typed.

        Returns:
            The cell, as `legal_moves` spells it.

        Raises:
            NotationError: The text names no cell.
        """
        return parse_with(_notation.read_typed_move, text)

    def format_state(self, state: State, /) -> str:
        """Write a position as one line of text.

        Args:
            state: The position.

        Returns:
            The three layers, the turn and the layer to play in.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        return _rules.write_position(_rules.require_state(state))

    def parse_state(self, text: str, /) -> State:
        """Read a position, without checking whether play can reach it.

        Args:
            text: A line that `format_state` wrote.

        Returns:
            The position.

        Raises:
            NotationError: The text can't be read, or contradicts itself.
        """
        return _notation.read_position(text, self.first_move_sends)

    def evaluate(self, state: State, /) -> float:
        """Guess who is ahead, from each player's threats and open lines.

        Args:
            state: The position.

        Returns:
            A number that is higher the better the player to move stands.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        return _evaluate.evaluate(state)

    def all_moves(self) -> tuple[str, ...]:
        """List every move that can ever be legal. A move's index is its action number.

        Returns:
            The 26 cells, in the order T1 to B9.
        """
        return tuple(INDEX)

    def observe(self, state: State, /) -> Planes:
        """Describe a position as zeros and ones, for a neural network.

        Args:
            state: The position.

        Returns:
            4 planes of 3 layers by 9 cells, from the side of the player to move.
                The game's page gives [their layout](../games/ox-layers.md#observation).

        Raises:
            ArgumentError: The state belongs to another game.
        """
        planes: Planes = self._observe(state, plane_builder(tuple))
        return planes

    def _observe(self, state: State, builder: PlaneBuilder) -> Any:
        x_to_move = _WHOLE_PLANE if self.current_player(state) is X else 0
        mine, theirs, playable = _rules.cell_sets(state)
        rows = builder.rows
        join = builder.join
        planes = []
        for cells in (mine, theirs, playable, x_to_move):
            layers = rows[cells & FULL], rows[cells >> 9 & FULL], rows[cells >> 18]
            planes.append(join(layers))
        return join(planes)

    def symmetries(self, state: State, /) -> Sequence[tuple[State, Mapping[str, str]]]:
        """Find the positions that play just like this one.

        Args:
            state: The position.

        Returns:
            The four mirror images, each with its map of moves. The maps and their
                order are the same for every state.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        return tuple(_rules.image_of(state, to) for to in _rules.SYMMETRIES)

    def diagram(self, state: State, /) -> Diagram:
        """Describe the board as plain data.

        Args:
            state: The position.

        Returns:
            A panel for each layer, whose cells are named `"T1"` to `"B9"`.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        return diagram_in(self, state)

    def _explainer(self) -> Explainer[State]:
        # Only the command line needs it, so `import pencilgames` doesn't load it.
        from pencilgames.ox_layers._explainer import OXLayersExplainer

        return OXLayersExplainer(self.first_move_sends)

    def _knowledge(self) -> Knowledge[State]:
        variant = "sending" if self.first_move_sends else "free-reply"
        return Knowledge("pencilgames.ox_layers", variant)
