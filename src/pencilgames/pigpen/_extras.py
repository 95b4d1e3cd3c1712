"""What searching and learning programs ask of Pigpen besides its rules."""

import functools

from pencilgames._base.grid import FULL, HAS_LINE, LINE_BITS, LINES, plane
from pencilgames._base.protocol import X
from pencilgames.extras import Planes
from pencilgames.pigpen._rules import FIRST_LINE_BONUS, LINE_POINTS, outcome
from pencilgames.pigpen._state import State
from pencilgames.pigpen._tables import OFFSETS

# What an unblocked line with no, one or two marks adds to a player's pull on a grid.
_PULL = (0.1, 0.5, 3.0)
# The pull towards nobody: many games end with grids still open.
_INERTIA = 5.0


def evaluate(state: State) -> float:
    if (result := outcome(state)) and result.scores:
        lead = float(result.scores[0] - result.scores[1])
        return lead if state.turn is X else -lead
    marks, other = state._mine, state._theirs
    mine, theirs = zip(
        *[_chances(marks >> n & FULL, other >> n & FULL) for n in OFFSETS], strict=True
    )
    lead = sum(mine) - sum(theirs)
    if state._rules.scoring == "basic":
        return lead
    lines = sum(
        mine[a] * mine[b] * mine[c] - theirs[a] * theirs[b] * theirs[c]
        for a, b, c in LINES
    )
    if state.first_line is None:
        return float(lead + (LINE_POINTS + FIRST_LINE_BONUS) * lines)
    bonus = FIRST_LINE_BONUS if state.first_line is state.turn else -FIRST_LINE_BONUS
    return float(lead + LINE_POINTS * lines + bonus)


@functools.lru_cache(maxsize=3**9)
def _chances(mine: int, theirs: int) -> tuple[float, float]:
    """A guess at each player's chance of claiming a mini-grid."""
    if HAS_LINE[mine] or HAS_LINE[theirs]:
        return float(HAS_LINE[mine]), float(HAS_LINE[theirs])
    my_pull, their_pull = _pull(mine, theirs), _pull(theirs, mine)
    total = my_pull + their_pull + _INERTIA
    return my_pull / total, their_pull / total


def _pull(marks: int, blockers: int) -> float:
    open_lines = [line for line in LINE_BITS if not blockers & line]
    return sum(_PULL[(marks & line).bit_count()] for line in open_lines)


def observe(state: State) -> Planes:
    flags = (
        state.first_line is state.turn,
        state.first_line is state.turn.opponent,
        state.passes >= 1,
        state.passes == 2,
        state.turn is X,
    )
    planes = (
        state._mine,
        state._theirs,
        _grids_won(state._mine),
        _grids_won(state._theirs),
        sum(FULL << offset for offset in state._route),
        sum(FULL << offset for offset in state._route[:1]),
        *(-1 if flag else 0 for flag in flags),
    )
    return tuple(plane(bits, 9, 9) for bits in planes)


def _grids_won(marks: int) -> int:
    return sum(FULL << n for n in OFFSETS if HAS_LINE[marks >> n & FULL])
