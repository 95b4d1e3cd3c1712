"""Telling moves from their numbers, in a game whose moves are numbers too."""

import itertools
from collections.abc import Collection, Sequence

import attrs

from pencilgames.records._written.outline import lines_of
from pencilgames.records._written.tokens import Kind, Token


def with_move_numbers(tokens: Sequence[Token], places: Collection[int]) -> list[Token]:
    """Return the tokens with each number made a move, except at these indexes."""
    return [
        attrs.evolve(token, kind=Kind.WORD)
        if token.is_number and place not in places
        else token
        for place, token in enumerate(tokens)
    ]


def marked_move_numbers(tokens: Sequence[Token]) -> list[int]:
    """Find the places of the numbers such as "3." that stand before a move."""
    if _is_a_row_of_moves_with_stops(tokens):
        return []
    places: list[int] = []
    awaits_move = False
    for place, (token, following) in enumerate(itertools.pairwise(tokens)):
        due = int(tokens[places[-1]].text) + 1 if places else 1
        if not awaits_move and _stands_before_a_move(token, following, due):
            places.append(place)
            awaits_move = True
        elif token.is_move or token.is_number:
            awaits_move = False
    return places


def _stands_before_a_move(token: Token, following: Token, due: int) -> bool:
    if token.kind is not Kind.NUMBER or token.depth > following.depth:
        return False
    is_before_a_stop = following.kind is Kind.NUMBER
    if token.line != following.line:
        return token.starts_line and not is_before_a_stop
    # In "1. 5 3. 2. 9", the full stop after 3 ends a sentence.
    return token.starts_line or not is_before_a_stop or int(token.text) == due


def _is_a_row_of_moves_with_stops(tokens: Sequence[Token]) -> bool:
    """Whether the tokens are one line of moves with full stops, as in "5. 1. 9."."""
    if len(lines_of(tokens)) != 1 or any(t.kind is not Kind.NUMBER for t in tokens):
        return False
    values = [int(token.text) for token in tokens]
    is_in_pairs = len(values) % 2 == 0 and _counts_from_one(values[::2])
    return _counts_from_one(values) or not is_in_pairs


def row_numbers(tokens: Sequence[Token]) -> list[int]:
    """Find the places of the numbers that start lines, if those are 1, 2 and so on."""
    places = [
        place
        for place, token in enumerate(tokens)
        if token.kind is Kind.BARE_NUMBER and token.starts_line
    ]
    values = [int(tokens[place].text) for place in places]
    return places if len(values) > 1 and _counts_from_one(values) else []


def _counts_from_one(values: list[int]) -> bool:
    return values == list(range(1, len(values) + 1))
