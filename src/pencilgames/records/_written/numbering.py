"""Checking that a written game's numbers count its moves in one way throughout."""

from typing import NamedTuple

from pencilgames._core.errors import NotationError
from pencilgames.records._written.tokens import Token

_RULE = "numbers count every move or every two moves, in one way throughout"


class _Count(NamedTuple):
    """One possible numbering of a game: by single moves, or by pairs of moves.

    `skipped` is how many moves the numbers imply before the first one that is written.
    """

    moves_per_number: int
    skipped: int

    def number_of(self, index: int) -> tuple[int, bool]:
        """Return the number due for a move, and whether it is second in its pair."""
        earlier_numbers, place = divmod(self.skipped + index, self.moves_per_number)
        return earlier_numbers + 1, place == 1

    def allows(self, number: Token | None, index: int) -> bool:
        value, is_reply = self.number_of(index)
        if number is None:
            return is_reply
        return (int(number.text), number.is_reply) == (value, is_reply)


class Numbering:
    """Checks each move's number against the numberings that have fitted so far."""

    def __init__(self) -> None:
        self._counts: list[_Count] = []

    def check(self, number: Token | None, index: int) -> None:
        """Raise `NotationError` unless a move has the number that is due, if any is.

        `index` is the move's place in the game, counting from 0.
        """
        if self._counts:
            self._check_later(number, index)
        elif number is not None:
            self._check_first(number, index)

    def _check_first(self, number: Token, index: int) -> None:
        earlier_numbers = int(number.text) - 1
        counts = [_Count(2, 2 * earlier_numbers + number.is_reply - index)]
        if not number.is_reply:
            counts.append(_Count(1, earlier_numbers - index))
        # Numbers may start anywhere, but must count any moves that come before them.
        self._counts = [each for each in counts if index == 0 or each.skipped == 0]
        if not self._counts:
            raise NotationError(
                f"the number {number.text} doesn't count the moves before it: "
                "number them all, and put # before a title"
            )

    def _check_later(self, number: Token | None, index: int) -> None:
        fitting = [each for each in self._counts if each.allows(number, index)]
        if not fitting:
            value, is_reply = self._counts[-1].number_of(index)
            due = (
                f"the second move of number {value}" if is_reply else f"number {value}"
            )
            found = "has no number"
            if number is not None:
                found = f"has number {number.text}{'...' if number.is_reply else ''}"
            raise NotationError(f"{due} is due, but this move {found}: {_RULE}")
        self._counts = fitting
