"""What searching and learning programs ask of Pigpen besides its rules."""

import functools
from math import fsum

from pencilgames._base.grid import FULL, HAS_LINE, LINE_BITS, LINES, bits_of, plane
from pencilgames._base.protocol import X
from pencilgames.extras import Planes
from pencilgames.pigpen._rules import FIRST_LINE_BONUS, LINE_POINTS, outcome
from pencilgames.pigpen._state import State
from pencilgames.pigpen._tables import claims, marks_in

# What an unblocked line with no, one or two marks adds to a player's pull on a grid.
_PULL = (0.1, 0.5, 3.0)
# The pull towards nobody: many games end with grids still open.
_INERTIA = 5.0


def evaluate(state: State) -> float:
    lead = _expected_lead(state)
    return lead if state.turn is X else -lead


def _expected_lead(state: State) -> float:
    """X's points less O's, counting each open grid by the players' chances in it."""
    if (result := outcome(state)) and result.scores:
        return float(result.scores[0] - result.scores[1])
    x: tuple[float, ...]
    o: tuple[float, ...]
    x, o = zip(*map(_chances, state._board))
    # Unlike sum, fsum rounds alike in every Python, so a seed gives one game in all.
    lead = fsum(x) - fsum(o)
    if state._rules.scoring == "basic":
        return lead
    lines = fsum(x[a] * x[b] * x[c] - o[a] * o[b] * o[c] for a, b, c in LINES)
    if state.first_line is None:
        return lead + (LINE_POINTS + FIRST_LINE_BONUS) * lines
    bonus = FIRST_LINE_BONUS if state.first_line is X else -FIRST_LINE_BONUS
    return lead + LINE_POINTS * lines + bonus


@functools.lru_cache(maxsize=3**9)
def _chances(grid: int) -> tuple[float, float]:
    """A guess at X's and O's chances of claiming a mini-grid."""
    x, o = marks_in(grid)
    if HAS_LINE[x] or HAS_LINE[o]:
        return float(HAS_LINE[x]), float(HAS_LINE[o])
    x_pull, o_pull = _pull(x, o), _pull(o, x)
    total = x_pull + o_pull + _INERTIA
    return x_pull / total, o_pull / total


def _pull(marks: int, blockers: int) -> float:
    open_lines = [line for line in LINE_BITS if not blockers & line]
    return fsum(_PULL[(marks & line).bit_count()] for line in open_lines)


def observe(state: State) -> Planes:
    flags = (
        state.first_line is state.turn,
        state.first_line is state.turn.opponent,
        state.passes >= 1,
        state.passes == 2,
        state.turn is X,
    )
    side = 1 if state.turn is X else -1
    grid_sets = (
        *claims(state._board)[::side],
        bits_of(state._route),
        bits_of(state._route[:1]),
    )
    planes = (
        *state._x_and_o()[::side],
        *(
            sum(FULL << 9 * n for n in range(9) if grids >> n & 1)
            for grids in grid_sets
        ),
        *(-1 if flag else 0 for flag in flags),
    )
    return tuple(plane(bits, 9, 9) for bits in planes)
