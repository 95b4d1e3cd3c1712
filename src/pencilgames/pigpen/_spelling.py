"""Laying words across the active grids."""

from pencilgames._boards.grid import FULL
from pencilgames._core.protocol import Player
from pencilgames.pigpen._board import EMPTY_BOARD, MARKS, RETIRED, Board, Route
from pencilgames.pigpen._word_index import WordIndex


def spell(
    before: Board, route: Route, player: Player, word: str
) -> tuple[int, list[int], list[int]]:
    """Mark a word's letters until one finds its cell taken or no grid left.

    Returns how many letters were placed, the new board, and a queue of grids. Letter
    `n` goes to `queue[n]`. A grid that is still active after its letter joins the back
    of the queue again, so that a long word can come round to it.
    """
    board, queue, marks = list(before), list(route), MARKS[player]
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


def fitting_words(
    board: Board, route: Route, player: Player, index: WordIndex, may_lap: bool
) -> int:
    """Return the words that a player could play, as a set of the index's bits."""
    is_opening = board == EMPTY_BOARD
    if is_opening and may_lap in index.openings:
        return index.openings[may_lap]
    words = -1 if route else 0
    for fitting, grid in zip(index.fitting, route):
        words &= fitting[board[grid] & FULL]
    if lapping := words & index.longer_than[len(route)]:
        words ^= lapping
        if may_lap:
            words |= _fitting_after_first_lap(board, route, player, index, lapping)
    if is_opening:
        index.openings[may_lap] = words
    return words


def _fitting_after_first_lap(
    board: Board, route: Route, player: Player, index: WordIndex, words: int
) -> int:
    """Of the words whose first lap fits, return those that fit to their last letter."""
    if len(route) < 5:
        # Most words lap when so few grids are left. Dropping those that need a letter
        # which is taken in every grid leaves far fewer to spell out below.
        taken_everywhere = FULL
        for grid in route:
            taken_everywhere &= board[grid]
        for fitting in index.fitting[len(route) :]:
            words &= fitting[taken_everywhere]
    # The second lap skips the grids that the first retires, so no table can answer.
    digits = bytearray(f"{words:b}", "ascii")
    at = digits.find(b"1")
    while at >= 0:
        word = index.moves[len(digits) - 1 - at]
        if spell(board, route, player, word)[0] < len(word):
            digits[at] = ord("0")
        at = digits.find(b"1", at + 1)
    return int(digits, 2)
