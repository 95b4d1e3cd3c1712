"""Classic tic-tac-toe: the smallest example of the protocol.

A set of cells is held as an integer, in which bits 0 to 8 stand for the cells "1" to
"9". To write a game of your own, copy the Connect Four example in the guide "Add a
game", which uses only public names.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from pencilgames._core.errors import IllegalMoveError, foreign_state, game_over, quote
from pencilgames._core.explainer import Explainer
from pencilgames._core.knowledge import Knowledge
from pencilgames._core.protocol import Game, O, Outcome, Player, X
from pencilgames._grids import notation, tables
from pencilgames._grids.states import Drawable, diagram_in, draft_of, in_rows
from pencilgames._grids.tables import FULL, HAS_LINE, PlaneBuilder, plane_builder
from pencilgames.drawing import Cell, Diagram, Line, Panel
from pencilgames.extras import Planes

__all__ = ["State", "TicTacToe", "apply_move", "legal_moves", "outcome"]

_TITLE = "tic-tac-toe"
_CELLS = tuple("123456789")
_BIT = {cell: 1 << index for index, cell in enumerate(_CELLS)}
_CELLS_IN = tables.subsets(_CELLS)
_WIN_AGAINST = {X: Outcome(O, reason="line"), O: Outcome(X, reason="line")}
_DRAW = Outcome(None, reason="full-board")
# What `evaluate` gives when the mover has lost, and when the mover can win at once.
_LOST = -100.0
_WINS_NEXT_MOVE = 50.0


@attrs.frozen(repr=False, weakref_slot=False, match_args=False)
class State(Drawable):
    """A position. Get one from a game or `apply_move`; the constructor is private.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> state = TicTacToe().parse_state("XXXOO.... O")
        >>> print(state.mark_at("4"), state.winning_lines)
        O (('1', '2', '3'),)
    """

    # The cells of the player to move, and those of the player who moved last.
    _mine: int
    _theirs: int

    @property
    def turn(self) -> Player:
        """Whose turn it is."""
        return X if self._mine.bit_count() == self._theirs.bit_count() else O

    @property
    def grids(self) -> tuple[str, ...]:
        """The board as one string of nine of `.XO`, in a tuple of its own."""
        return (notation.grid_text(*self._x_and_o()),)

    @property
    def winning_lines(self) -> tuple[tuple[str, ...], ...]:
        """The cells of each completed line."""
        lines = tables.lines_held(self._theirs)
        return tuple(tuple(_CELLS[cell] for cell in line) for line in lines)

    def mark_at(self, cell: str) -> Player | None:
        """Look at one cell.

        Args:
            cell: `"1"` to `"9"`.

        Returns:
            Who holds the cell, or `None` if it is free.

        Raises:
            ArgumentError: There is no such cell.
        """
        return tables.holder(*self._x_and_o(), notation.index_of("cell", cell, _CELLS))

    def _x_and_o(self) -> tuple[int, int]:
        marks = self._mine, self._theirs
        return marks if self.turn is X else marks[::-1]

    def _status(self) -> Outcome | Player:
        return outcome(self) or self.turn

    def _diagram(self) -> Diagram:
        cells = [Cell(name, self.mark_at(name) or name) for name in _CELLS]
        result = outcome(self)
        return Diagram(
            [Panel(in_rows(cells))],
            caption=f"{result}." if result else f"{self.turn} to move.",
            lines=[Line(self.turn.opponent, line) for line in self.winning_lines],
            title="Tic-tac-toe",
        )

    def __repr__(self) -> str:
        return f"<tictactoe.State {TicTacToe().format_state(self)!r}>"


_START = State(0, 0)
_Draft = draft_of(State)


def legal_moves(state: State) -> tuple[str, ...]:
    """List the moves that can be played.

    Args:
        state: The position.

    Returns:
        The free cells in reading order, or none once the game is over.

    Raises:
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.tictactoe import legal_moves
        >>> legal_moves(TicTacToe().parse_state("XOXXO.... O"))
        ('6', '7', '8', '9')
    """
    if not isinstance(state, State):
        raise foreign_state(state, _TITLE)
    if HAS_LINE[state._theirs]:
        return ()
    return _CELLS_IN[FULL - state._mine - state._theirs]


def apply_move(state: State, move: str) -> State:
    """Mark a cell for the player to move.

    Args:
        state: The position, which is left as it is.
        move: A free cell, `"1"` to `"9"`.

    Returns:
        The position after the move.

    Raises:
        IllegalMoveError: The move can't be played.
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.tictactoe import apply_move
        >>> apply_move(TicTacToe().initial_state(), "5")
        <tictactoe.State '....X.... O'>
    """
    if not isinstance(state, State):
        raise foreign_state(state, _TITLE)
    # Nearly every move is legal and spelt as `legal_moves` spells it. Testing for that
    # here saves a call, which would be about a sixth of a playout's time.
    try:
        cell = _BIT[move]
    except (KeyError, TypeError):
        cell = 0
    mine, theirs = state._mine, state._theirs
    if not cell or cell & (mine | theirs) or HAS_LINE[theirs]:
        cell = _BIT[_checked_move(state, move)]

    # This is State(theirs, mine | cell), built in half the time.
    after = _Draft()
    after._mine, after._theirs = theirs, mine | cell
    after.__class__ = State
    return after  # type: ignore[no-any-return]


def outcome(state: State) -> Outcome | None:
    """Find out whether the game is over.

    Args:
        state: The position.

    Returns:
        How the game ended, or `None` while it goes on.

    Raises:
        ArgumentError: The state belongs to another game.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.tictactoe import outcome
        >>> print(outcome(TicTacToe().parse_state("XXXOO.... O")))
        X wins
    """
    if not isinstance(state, State):
        raise foreign_state(state, _TITLE)
    if HAS_LINE[state._theirs]:
        return _WIN_AGAINST[state.turn]
    return _DRAW if state._mine | state._theirs == FULL else None


def _checked_move(state: State, move: str) -> str:
    """Return the cell that a loosely typed move means, or raise if it is illegal."""
    if outcome(state):
        raise game_over(move)
    cell = _read_cell(move)
    if owner := state.mark_at(cell):
        message = f"cell {cell} is taken: {owner} holds it"
        raise IllegalMoveError(move, message, reason="cell-taken")
    return cell


def _read_cell(move: object) -> str:
    cell = notation.move_text(move)
    if cell not in _CELLS:
        message = f"{quote(move)} is not a cell: give a number from 1 to 9"
        raise IllegalMoveError(move, message, reason="unreadable")
    return cell


def _require_state(state: State) -> State:
    if not isinstance(state, State):
        raise foreign_state(state, _TITLE)
    return state


@attrs.frozen
class TicTacToe(Game[State]):
    """Classic tic-tac-toe. It has no options, and meets `extras.FullGame`.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> game = TicTacToe()
        >>> state = game.apply_move(game.initial_state(), "5")
        >>> print(game.current_player(state), game.outcome(state))
        O None
    """

    def initial_state(self) -> State:
        """Start a game.

        Returns:
            The empty grid, with X to move.
        """
        return _START

    def current_player(self, state: State, /) -> Player:
        """Find out whose turn it is.

        Args:
            state: The position.

        Returns:
            The player to move. The turn changes after a game's last move too.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        return _require_state(state).turn

    if TYPE_CHECKING:

        def legal_moves(self, state: State) -> tuple[str, ...]: ...  # noqa: D102
        def apply_move(self, state: State, move: str) -> State: ...  # noqa: D102
        def outcome(self, state: State) -> Outcome | None: ...  # noqa: D102

    else:
        # A method that called the function would slow every playout.
        legal_moves = staticmethod(legal_moves)
        apply_move = staticmethod(apply_move)
        outcome = staticmethod(outcome)

    # The five methods above are all that a game needs. The rest are optional extras.

    @property
    def name(self) -> str:
        """The game's name in records and on the command line: `"tictactoe"`."""
        return "tictactoe"

    @property
    def options(self) -> dict[str, Any]:
        """An empty dict, because the game has no options."""
        return {}

    def parse_move(self, text: str, /) -> str:
        """Read a move that a person typed, without playing it.

        Args:
            text: What was typed.

        Returns:
            The cell, as `legal_moves` spells it.

        Raises:
            NotationError: The text names no cell.
        """
        return notation.parse_with(_read_cell, text)

    def format_state(self, state: State, /) -> str:
        """Write a position as one line of text.

        Args:
            state: The position.

        Returns:
            The grid and the turn, such as `"....X.... O"`.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        return f"{_require_state(state).grids[0]} {state.turn}"

    def parse_state(self, text: str, /) -> State:
        """Read a position.

        Args:
            text: A line that `format_state` wrote.

        Returns:
            The position.

        Raises:
            NotationError: The text can't be read, or contradicts itself.
        """
        cells, turn = notation.split_fields(text, ("grid", "turn"))
        x, o = notation.read_grids("grid", cells, 1)
        winner = notation.find_winner("grid", x, o)
        notation.check_alternation("grid", x, o, turn, winner)
        return State(x, o) if turn == X else State(o, x)

    def evaluate(self, state: State, /) -> float:
        """Guess who is ahead, from the lines that each player can still make.

        Args:
            state: The position.

        Returns:
            A number that is higher the better the player to move stands.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        if HAS_LINE[_require_state(state)._theirs]:
            return _LOST
        mine = tables.marks_in_open_lines(state._mine, state._theirs)
        theirs = tables.marks_in_open_lines(state._theirs, state._mine)
        if 2 in mine:
            return _WINS_NEXT_MOVE
        my_score = sum(count * count for count in mine)
        their_score = sum(count * count for count in theirs)
        return float(my_score - their_score)

    def all_moves(self) -> tuple[str, ...]:
        """List every move that can ever be legal. A move's index is its action number.

        Returns:
            The nine cells in reading order.
        """
        return _CELLS

    def observe(self, state: State, /) -> Planes:
        """Describe a position as zeros and ones, for a neural network.

        Args:
            state: The position.

        Returns:
            3 planes of 3 rows by 3 columns, from the side of the player to move.
                The game's page gives [their layout](../games/tictactoe.md#observation).

        Raises:
            ArgumentError: The state belongs to another game.
        """
        planes: Planes = self._observe(state, plane_builder(tuple))
        return planes

    def _observe(self, state: State, builder: PlaneBuilder) -> Any:
        x_to_move = FULL if _require_state(state).turn is X else 0
        planes = state._mine, state._theirs, x_to_move
        return builder.join(map(builder.squares.__getitem__, planes))

    def symmetries(self, state: State, /) -> Sequence[tuple[State, Mapping[str, str]]]:
        """Find the positions that play just like this one.

        Args:
            state: The position.

        Returns:
            The eight turns and mirror images, each with its map of moves. The maps and
                their order are the same for every state.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        _require_state(state)
        images = []
        for destinations in tables.SYMMETRIES:
            mine = tables.permute(state._mine, destinations)
            theirs = tables.permute(state._theirs, destinations)
            moves = {cell: _CELLS[to] for cell, to in zip(_CELLS, destinations)}
            images.append((State(mine, theirs), moves))
        return tuple(images)

    def diagram(self, state: State, /) -> Diagram:
        """Describe the board as plain data.

        Args:
            state: The position.

        Returns:
            One panel, whose cells are named `"1"` to `"9"`.

        Raises:
            ArgumentError: The state belongs to another game.
        """
        return diagram_in(self, state)

    def _explainer(self) -> Explainer[State]:
        return _TicTacToeExplainer()

    def _knowledge(self) -> Knowledge[State]:
        return Knowledge("pencilgames", "tictactoe", has_book=False)


class _TicTacToeExplainer(Explainer[State]):
    """Explains the game to a person at the terminal."""

    def example_move(self, legal: Sequence[str]) -> str:
        return "a cell, 1 to 9"

    def summary(self) -> str:
        return "Take turns to mark a free cell. Three in a line win."
