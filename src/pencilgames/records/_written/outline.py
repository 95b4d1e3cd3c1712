"""Setting a written game's moves apart from its title, its notes and its dashes."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import attrs

from pencilgames.records._written.spelling import Spelling
from pencilgames.records._written.tokens import Kind, Token

_DOUBTFUL_DASH = "this dash may or may not be a pass: write a pass as -- or as pass"
_MIXED_BRACKETS = "these brackets are unlike the first, so either could hold a note"


class Aside(NamedTuple):
    """A note or a line of the title, and how many of the moves come before it."""

    tokens: list[Token]
    moves_before: int


class Outline(NamedTuple):
    """The moves with their numbers and labels, and the text that is not played."""

    body: list[Token]
    asides: list[Aside]


def outline_of(tokens: Sequence[Token], spelling: Spelling[Any]) -> Outline:
    """Sort a text's tokens into the game itself, and its title and notes.

    Any number that is a move must already have been made a word.
    """
    title = tokens[: _length_of_title(tokens, spelling.is_a_move)]
    asides = [Aside(line, 0) for line in lines_of(title)]
    rest = tokens[len(title) :]
    # Brackets wrap moves only if they wrap all of them, so the moves are the words that
    # have the fewest brackets round them.
    depth = min((each.depth for each in rest if each.is_move), default=0)
    body: list[Token] = []
    moves = 0
    for is_note, run in itertools.groupby(rest, lambda each: _is_in_note(each, depth)):
        run_tokens = list(run)
        if is_note:
            asides.append(Aside(run_tokens, moves))
        else:
            body += run_tokens
            moves += sum(each.is_move for each in run_tokens)
    body = _refusing_mixed_brackets(body)
    body = _without_bullets(body, spelling.may_pass_at_start)
    return Outline(_without_separating_dashes(body), asides)


def _is_in_note(token: Token, depth_of_moves: int) -> bool:
    return token.depth > depth_of_moves and token.kind is not Kind.FAULT


def lines_of(tokens: Sequence[Token]) -> list[list[Token]]:
    return [list(line) for _, line in itertools.groupby(tokens, lambda each: each.line)]


def _length_of_title(tokens: Sequence[Token], is_a_move: Callable[[str], bool]) -> int:
    """Count the tokens above move 1, unless some other numbered move comes first."""
    for index, (token, following) in enumerate(itertools.pairwise(tokens)):
        if not (token.is_number and token.starts_line and token.depth == 0):
            continue
        # A title may start with a number too, as "1 March" does.
        is_before_a_move = following.kind is not Kind.WORD or is_a_move(following.text)
        if int(token.text) == 1 and (token.kind is Kind.NUMBER or is_before_a_move):
            return index
        if is_before_a_move and not following.is_number:
            break
    return 0


def _refusing_mixed_brackets(tokens: list[Token]) -> list[Token]:
    """Turn each move that is in other brackets than the first move into a fault.

    In "[BEIGE FIG] (bad)", either pair of brackets could hold the note.
    """
    first = next((each for each in tokens if each.is_move), None)
    return [
        _as_fault(each, _MIXED_BRACKETS)
        if first and each.is_move and each.brackets != first.brackets
        else each
        for each in tokens
    ]


def _without_bullets(tokens: list[Token], may_pass: bool) -> list[Token]:
    """Drop the dashes that come before the moves of every line, which are bullets.

    If `may_pass`, long dashes there could be passes, so they become faults instead.
    """
    lines = lines_of([token for token in tokens if token.is_move])
    if not all(len(line) > 1 and line[0].kind is Kind.DASH for line in lines):
        return tokens
    bullets = {id(line[0]) for line in lines}
    if may_pass and any(line[0].text == "--" for line in lines):
        # One long dash is a pass. An editor turns bullets into long dashes too.
        return tokens if len(lines) == 1 else _refusing_dashes(tokens)
    return [token for token in tokens if id(token) not in bullets]


def _without_separating_dashes(tokens: list[Token]) -> list[Token]:
    """Drop each dash that stands between a number's two moves, as in "1. BAD - FIG".

    If there is any such dash, the other dashes become faults, as they may not be
    passes.
    """
    separators = set(_places_of_separators(tokens))
    if not separators:
        return tokens
    kept = [token for place, token in enumerate(tokens) if place not in separators]
    return _refusing_dashes(kept)


def _places_of_separators(tokens: list[Token]) -> Iterator[int]:
    starts = [place for place, token in enumerate(tokens) if token.is_number]
    for start, end in itertools.pairwise([*starts, len(tokens)]):
        moves = [place for place in range(start, end) if tokens[place].is_move]
        if len(moves) == 3 and tokens[moves[1]].kind is Kind.DASH:
            yield moves[1]


def _refusing_dashes(tokens: list[Token]) -> list[Token]:
    return [
        _as_fault(each, _DOUBTFUL_DASH) if each.kind is Kind.DASH else each
        for each in tokens
    ]


def _as_fault(token: Token, cause: str) -> Token:
    return attrs.evolve(token, kind=Kind.FAULT, text=cause)
