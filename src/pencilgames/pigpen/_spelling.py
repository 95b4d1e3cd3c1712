"""Laying words across the active grids."""

from pencilgames._base.grid import FULL, HAS_LINE
from pencilgames.pigpen._state import Rules
from pencilgames.pigpen._tables import CELL_BIT

Route = tuple[int, ...]


def spell(word: str, route: Route, mine: int, taken: int) -> tuple[int, int, list[int]]:
    """Mark a word's letters until one finds no free cell or no grid.

    Returns how many letters were placed, the mover's marks, and the queue of grids.
    Letter `n` goes to `queue[n]`, and a grid that stays active joins the back again.
    """
    queue = list(route)
    placed = 0
    for letter, offset in zip(word, queue, strict=False):
        cell = CELL_BIT[letter] << offset
        if taken & cell:
            break
        taken |= cell
        mine |= cell
        placed += 1
        if not HAS_LINE[mine >> offset & FULL] and taken >> offset & FULL != FULL:
            queue.append(offset)
    return placed, mine, queue


def fitting_words(rules: Rules, route: Route, mine: int, taken: int) -> tuple[str, ...]:
    """The words that the player who holds `mine` can play, in alphabetical order."""
    if not route:
        return ()
    index, lap = rules.lexicon._index, len(route)
    words = index.first_lap(route, taken)
    lapping = words & index.longer_than[lap]
    if not (lapping and rules.lapping):
        return index.spell_out(words ^ lapping)
    return tuple(
        word
        for word in index.spell_out(words)
        if len(word) <= lap or spell(word, route, mine, taken)[0] == len(word)
    )


def anyone_has_a_word(rules: Rules, route: Route, mine: int, theirs: int) -> bool:
    """Whether either player could play a word, were it their turn."""
    if not route:
        return False
    index, taken = rules.lexicon._index, mine | theirs
    # A word that doesn't lap fits for both players alike.
    return bool(
        index.first_lap(route, taken) & ~index.longer_than[len(route)]
        or fitting_words(rules, route, mine, taken)
        or fitting_words(rules, route, theirs, taken)
    )
