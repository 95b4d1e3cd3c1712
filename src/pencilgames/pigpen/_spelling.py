"""Laying words across the active grids."""

from pencilgames._base.grid import FULL
from pencilgames._base.protocol import Player
from pencilgames.pigpen._index import WordIndex
from pencilgames.pigpen._state import State
from pencilgames.pigpen._tables import EMPTY_BOARD, MARKS, RETIRED


def spell(state: State, player: Player, word: str) -> tuple[int, list[int], list[int]]:
    """Mark a word's letters until one finds its cell taken or no grid left.

    Returns how many letters were placed, the new board, and a queue of grids. Letter
    `n` goes to `queue[n]`, and a grid that stays active joins the back again.
    """
    board, queue, marks = list(state._board), list(state._route), MARKS[player]
    placed = 0
    for index in queue:
        grid, mark = board[index], marks[word[placed]]
        if grid & mark:
            break
        board[index] = grid = grid | mark
        if grid not in RETIRED:
            queue.append(index)
        placed += 1
        if placed == len(word):
            break
    return placed, board, queue


def fitting_words(state: State, lookup: WordIndex, player: Player) -> int:
    """The set of words that a player could play on this board."""
    may_lap = state._rules.lapping
    is_opening = state._board == EMPTY_BOARD
    if is_opening and may_lap in lookup.openings:
        return lookup.openings[may_lap]
    board, route = state._board, state._route
    words = -1 if route else 0
    for fitting, index in zip(lookup.fitting, route):
        words &= fitting[board[index] & FULL]
    if lapping := words & lookup.longer_than[len(route)]:
        words ^= lapping
        if may_lap:
            words |= _later_laps(state, lookup, player, lapping)
    if is_opening:
        lookup.openings[may_lap] = words
    return words


def _later_laps(state: State, lookup: WordIndex, player: Player, words: int) -> int:
    """Those of a set of lapping words that fit to their last letter."""
    if len(state._route) < 5:
        # Many words lap now, so first drop those with a letter that is free nowhere.
        taken_everywhere = FULL
        for index in state._route:
            taken_everywhere &= state._board[index]
        for fitting in lookup.fitting[len(state._route) :]:
            words &= fitting[taken_everywhere]
    # Where a second lap goes depends on what the first retires, so it is played out.
    digits = bytearray(f"{words:b}", "ascii")
    at = digits.find(b"1")
    while at >= 0:
        word = lookup.moves[len(digits) - 1 - at]
        if spell(state, player, word)[0] < len(word):
            digits[at] = ord("0")
        at = digits.find(b"1", at + 1)
    return int(digits, 2)
