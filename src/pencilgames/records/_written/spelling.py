"""What the reader of a written game needs to know about the game's own notation."""

import contextlib
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import Generic

import attrs

from pencilgames._core.errors import NotationError
from pencilgames._core.protocol import Game, S
from pencilgames.records._written.tokens import (
    ARGUMENT_BREAK,
    MOST_TOKENS,
    Kind,
    Token,
    Tokenizer,
    with_plain_line_ends,
)

# The tokenizer leaves a move of this form whole without being told to.
_ORDINARY_MOVE = re.compile(r"[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*|--")
_WORD = re.compile(r"\S+")
# These find what could be one move as it stands: the rest of a line or of an argument,
# the same up to its punctuation, and one word.
_STRETCHES = [
    re.compile(f"[^{ends}]{{1,200}}")
    for ends in (rf"\n{ARGUMENT_BREAK}", rf"\n{ARGUMENT_BREAK},;(#", r"\s")
]


class Spelling(Generic[S]):
    """Turns one text into tokens in which each of the game's moves is one word.

    Attributes:
        pass_move: The move that is written as a dash, if the game has one.
        may_pass_at_start: Whether the first move may be that pass.
    """

    def __init__(self, game: Game[S], start: S, text: str) -> None:
        self._text = with_plain_line_ends(text)
        self._parse_move = getattr(game, "parse_move", None)
        self._moves_seen = _legal_moves_along(self._text, game, start)
        self._uncut_moves = set(
            itertools.filterfalse(_ORDINARY_MOVE.fullmatch, self._moves_seen)
        )
        self._known_words: dict[str, bool] = {}
        self.pass_move = self.move_for("--") if self.is_a_move("--") else None
        self.may_pass_at_start = self.pass_move in set(game.legal_moves(start))

    def move_for(self, word: str) -> str:
        """Spell a word as the game does, or raise `NotationError` if it is no move."""
        if word in self._moves_seen or self._parse_move is None:
            return word
        return str(self._parse_move(word))

    def is_a_move(self, word: str) -> bool:
        """Whether a word is known to be a move, though it may not be legal just now."""
        if word not in self._known_words:
            self._known_words[word] = word in self._moves_seen or self._parses(word)
        return self._known_words[word]

    def _parses(self, word: str) -> bool:
        if self._parse_move is not None:
            with contextlib.suppress(NotationError):
                self._parse_move(word)
                return True
        return False

    def has_numbers_for_moves(self, tokens: Sequence[Token]) -> bool:
        if any(move.isdecimal() for move in self._moves_seen):
            return True
        return any(each.is_number and self.is_a_move(each.text) for each in tokens)

    def tokens(self) -> list[Token]:
        tokens = Tokenizer(self._text, self._uncut_moves, self.is_a_move).tokens()
        return [part for each in self._joined(tokens) for part in self._split(each)]

    def _joined(self, tokens: list[Token]) -> Iterator[Token]:
        """Yield the tokens, joining two that are a move only together, as "T 5" is."""
        pairs = itertools.zip_longest(tokens, tokens[1:])
        for token, following in pairs:
            if following and self._are_one_move(token, following):
                yield attrs.evolve(token, text=f"{token.text} {following.text}")
                next(pairs)
            else:
                yield token

    def _are_one_move(self, first: Token, second: Token) -> bool:
        return (
            first.kind is Kind.WORD
            and (second.kind is Kind.WORD or second.is_number)
            and (first.line, first.depth) == (second.line, second.depth)
            and not self.is_a_move(first.text)
            and self.is_a_move(f"{first.text} {second.text}")
        )

    def _split(self, token: Token) -> list[Token]:
        """Split a word such as "T5-M9" into its moves, and drop a lone dash.

        In a game that has a pass, a dash may be that move, so nothing is split.
        """
        if self.pass_move or not token.is_move or "-" not in token.text:
            return [token]
        pieces = [piece for piece in token.text.split("-") if piece]
        if self.is_a_move(token.text) or not all(map(self.is_a_move, pieces)):
            return [token]
        return [Token(Kind.WORD, piece, token.line, token.brackets) for piece in pieces]


def _legal_moves_along(text: str, game: Game[S], start: S) -> set[str]:
    """Collect the legal moves of the positions that a text seems to pass through.

    A game's moves may have spaces, brackets or colons in them, and only its positions
    can show that. So this plays whatever in the text is legal as it stands.
    """
    state = start
    legal = set(game.legal_moves(state))
    seen = set(legal)
    end_of_last_move = 0
    for word in itertools.islice(_WORD.finditer(text), MOST_TOKENS):
        if word.start() < end_of_last_move:
            continue
        stretches = _stretches_at(text, word.start())
        if move := next(filter(legal.__contains__, stretches), None):
            end_of_last_move = word.start() + len(move)
            state = game.apply_move(state, move)
            legal = set(game.legal_moves(state))
            seen |= legal
    return seen


def _stretches_at(text: str, position: int) -> Iterator[str]:
    """Yield the pieces of text that could be one whole move, with the longest first."""
    for pattern in _STRETCHES:
        if found := pattern.match(text, position):
            stretch = found[0].rstrip()
            yield stretch
            yield stretch.rstrip(",;")
