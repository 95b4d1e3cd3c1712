"""Optional protocols that a game may meet besides `Game`.

The tools look for these members and use the ones that they find. A game need not
inherit from anything here.
"""

from collections.abc import Iterable, Mapping, Sequence, Set
from typing import Any, Protocol, TypeAlias, TypeVar, runtime_checkable

from pencilgames._core.protocol import Game, S
from pencilgames.drawing import Diagram

__all__ = [
    "Drawn",
    "Evaluated",
    "FullGame",
    "Named",
    "Notated",
    "Observable",
    "Planes",
    "Symmetric",
    "Worded",
]

_S_contra = TypeVar("_S_contra", contravariant=True)

Planes: TypeAlias = Sequence[Sequence[Sequence[int]]]
"""Whole numbers, indexed by plane, row and column."""


@runtime_checkable
class Named(Protocol):
    """A game that says what it is, so that its records can be told apart.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.extras import Named
        >>> game: Named = OXLayers()
        >>> game.name, game.options
        ('ox-layers', {'first_move_sends': True})
    """

    @property
    def name(self) -> str:
        """The game's name in records and on the command line."""

    @property
    def options(self) -> Mapping[str, Any]:
        """What sets this game apart from others of its name, as JSON values."""


@runtime_checkable
class Notated(Protocol[S]):
    """A game that reads typed moves, and reads and writes one-line positions.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> game = TicTacToe()
        >>> game.format_state(game.parse_state("....x.... o"))
        '....X.... O'
    """

    def parse_move(self, text: str, /) -> str:
        """Read a move that a person typed, without playing it.

        Args:
            text: What was typed.

        Returns:
            The move, as `legal_moves` spells it.

        Raises:
            NotationError: The text can't be a move.
        """

    def format_state(self, state: S, /) -> str:
        """Write a position as text.

        Args:
            state: The position.

        Returns:
            One line, which leaves out the game's options.
        """

    def parse_state(self, text: str, /) -> S:
        """Read a position.

        Args:
            text: A line that `format_state` wrote.

        Returns:
            The position.

        Raises:
            NotationError: The text is not a position of this game.
        """


@runtime_checkable
class Evaluated(Protocol[_S_contra]):
    """A game that can guess who is ahead.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> game = TicTacToe()
        >>> game.evaluate(game.parse_state("....X.... O")) < 0
        True
    """

    def evaluate(self, state: _S_contra, /) -> float:
        """Guess who is ahead.

        Args:
            state: The position.

        Returns:
            A finite number that is higher the better the player to move stands.
        """


@runtime_checkable
class Observable(Protocol[_S_contra]):
    """A game that learning frameworks can play.

    Its planes hold zeros and ones. For counts, give the game an `observation_high`,
    which is the largest number in them, up to 127.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> game = TicTacToe()
        >>> game.observe(game.parse_state("....X.... O"))[1]
        ((0, 0, 0), (0, 1, 0), (0, 0, 0))
    """

    def all_moves(self) -> Sequence[str]:
        """List every move that can ever be legal. Its index is its action number.

        Returns:
            The moves, in a fixed order.
        """

    def observe(self, state: _S_contra, /) -> Planes:
        """Describe a position as numbers, for a neural network.

        Args:
            state: The position.

        Returns:
            Planes from the side of the player to move, always in the same shape.
        """


@runtime_checkable
class Symmetric(Protocol[S]):
    """A game in which different positions play alike.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> game = TicTacToe()
        >>> image, moves = game.symmetries(game.parse_state("X........ O"))[1]
        >>> game.format_state(image), moves["1"]
        ('..X...... O', '3')
    """

    def symmetries(self, state: S, /) -> Sequence[tuple[S, Mapping[str, str]]]:
        """Find the positions that play just like this one, which are its images.

        Args:
            state: The position.

        Returns:
            Each image, with a map from a move in `state` to the same move in the image.
                The first is the position itself. The maps may depend on the state,
                though those of the built-in games don't.
        """


@runtime_checkable
class Worded(Protocol):
    """A game whose moves are words, so that a bot can be held to a vocabulary.

    Examples:
        >>> from pencilgames import Pigpen
        >>> sorted(Pigpen().known_moves(["bad", "egg"]))
        ['--', 'BAD', 'EGG']
    """

    def known_moves(self, vocabulary: str | Iterable[str], /) -> Set[str]:
        """Find the moves that a player with a smaller vocabulary could think of.

        Args:
            vocabulary: The words that they know, or the name of a list.

        Returns:
            The moves, whether they are legal just now or not.
        """


@runtime_checkable
class Drawn(Protocol[_S_contra]):
    """A game that describes its board, and so gets text boards, pictures and replays.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> game = TicTacToe()
        >>> game.diagram(game.initial_state()).caption
        'X to move.'
    """

    def diagram(self, state: _S_contra, /) -> Diagram:
        """Describe the board as plain data.

        Args:
            state: The position.

        Returns:
            The board, with a caption that says whose turn it is or how the game ended.
        """


@runtime_checkable
class FullGame(
    Game[S], Named, Notated[S], Evaluated[S], Observable[S], Symmetric[S], Protocol[S]
):
    """A game that is named, notated, evaluated, observable and symmetric.

    All three built-in games meet it. They meet `Drawn` too, and Pigpen meets `Worded`.

    Examples:
        >>> from pencilgames import Pigpen
        >>> from pencilgames.extras import FullGame
        >>> isinstance(Pigpen(), FullGame)
        True
    """
