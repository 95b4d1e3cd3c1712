"""Choosing the one reading of a written game, or refusing a text that has two."""

import contextlib
from collections.abc import Sequence
from typing import Generic

from pencilgames._core.errors import IllegalMoveError, NotationError
from pencilgames._core.protocol import Game, S
from pencilgames.records._written import numerals
from pencilgames.records._written.checking import CheckedPlay, ReadGame, place
from pencilgames.records._written.outline import Aside, Outline, outline_of
from pencilgames.records._written.spelling import Spelling
from pencilgames.records._written.tokens import Kind, Token

_MOST_MOVES_TO_QUOTE = 12


def read_written_game(
    text: str, game: Game[S], start: S, first_line: int | None = 1
) -> ReadGame:
    """Read a written game, and return its moves and its players' names.

    Errors number the lines from `first_line`. If that is `None`, they name no line.
    """
    return _Reader(text, game, start, first_line).read()


def moves_written_in(text: str, game: Game[S], start: S) -> list[str]:
    """List all that a text gives as moves, whether they can be played or not."""
    spelling = Spelling(game, start, text)
    body = outline_of(spelling.tokens(), spelling).body
    words = [token.text for token in body if token.is_move]
    return [spelling.move_for(word) for word in words if spelling.is_a_move(word)]


class _Reader(Generic[S]):
    """Reads one written game, and chooses among its readings if moves are numbers."""

    def __init__(
        self, text: str, game: Game[S], start: S, first_line: int | None
    ) -> None:
        self._game = game
        self._start = start
        self._first_line = first_line
        self._spelling = Spelling(game, start, text)
        self._tokens = self._spelling.tokens()

    def read(self) -> ReadGame:
        tokens = self._tokens
        if not self._spelling.has_numbers_for_moves(tokens):
            return self._play(outline_of(tokens, self._spelling))
        places = numerals.marked_move_numbers(tokens) or numerals.row_numbers(tokens)
        outline = self._outline_with_numbers_at(places)
        if places:
            outline = self._choose(outline, self._outline_with_numbers_at([]))
        read = self._play(outline)
        for aside in outline.asides:
            self._refuse_if_it_could_be_played(aside, read.moves)
        return read

    def _outline_with_numbers_at(self, places: Sequence[int]) -> Outline:
        tokens = numerals.with_move_numbers(self._tokens, set(places))
        return outline_of(tokens, self._spelling)

    def _choose(self, numbered: Outline, unnumbered: Outline) -> Outline:
        """Return the reading with move numbers, or the one in which all are moves.

        If both are legal and the numbers don't start at "1.", the text is refused.
        """
        first = numbered.body[0]
        is_marked = first.kind is Kind.NUMBER
        if not self._is_legal(unnumbered):
            return numbered
        if self._is_legal(numbered):
            if is_marked and int(first.text) == 1:
                return numbered
            raise self._two_readings(numbered, unnumbered)
        # A game that starts "1. 5" is numbered, so a fault in it must not be hidden.
        return numbered if is_marked else unnumbered

    def _play(self, outline: Outline) -> ReadGame:
        play = CheckedPlay(self._game, self._start, self._spelling, self._first_line)
        return play.play(outline.body)

    def _is_legal(self, outline: Outline) -> bool:
        with contextlib.suppress(IllegalMoveError, NotationError):
            self._play(outline)
            return True
        return False

    def _two_readings(self, numbered: Outline, unnumbered: Outline) -> NotationError:
        first_number = next(token for token in numbered.body if token.is_number)
        return NotationError(
            f"{place(self._first_line, first_number, 1)}: this could be the moves "
            f"{_quoted_moves(unnumbered.body)}, or with move numbers "
            f"{_quoted_moves(numbered.body)}: give the moves alone on one line, or "
            "number them from 1. with full stops"
        )

    def _refuse_if_it_could_be_played(self, aside: Aside, moves: list[str]) -> None:
        if not all(self._spelling.is_a_move(token.text) for token in aside.tokens):
            return
        played = [Token(Kind.WORD, move, line=1) for move in moves]
        played[aside.moves_before : aside.moves_before] = aside.tokens
        if self._is_legal(Outline(played, [])):
            raise NotationError(
                f"{place(self._first_line, aside.tokens[0], aside.moves_before + 1)}: "
                f"{_quoted_moves(aside.tokens)} could be moves, or a title or a note: "
                "write moves like the others, and put # before the rest"
            )


def _quoted_moves(tokens: Sequence[Token]) -> str:
    moves = [token.text for token in tokens if token.is_move]
    more = " ..." if len(moves) > _MOST_MOVES_TO_QUOTE else ""
    return " ".join(moves[:_MOST_MOVES_TO_QUOTE]) + more
