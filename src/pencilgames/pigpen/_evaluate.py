"""A quick guess at who is ahead in Pigpen."""

import functools
from math import fsum

from pencilgames._core.protocol import X
from pencilgames._grids.notation import cells_with
from pencilgames._grids.tables import HAS_LINE, LINES, marks_in_open_lines
from pencilgames.pigpen._board import (
    FIRST_LINE_BONUS,
    LINE_POINTS,
    Scoring,
    marks_in,
    mini_grid,
)
from pencilgames.pigpen._grid_evaluation import GridEvaluation
from pencilgames.pigpen._rules import State, board_and_route, outcome

# A player's chance of winning a grid is their share of the weights below. An open line
# weighs more the more marks (0, 1 or 2) the player has in it.
_LINE_WEIGHTS = (0.1, 0.5, 3.0)
# The rest of the weight is for nobody's winning it, as many games end with open grids.
_NOBODYS_WEIGHT = 5.0


def evaluate(state: State, scoring: Scoring) -> float:
    if (result := outcome(state)) and result.scores:
        lead = float(result.scores[0] - result.scores[1])
    elif scoring == "basic":
        return BASIC(state)
    else:
        lead = _expected_lead(state)
    return lead if state.turn is X else -lead


def _expected_lead(state: State) -> float:
    """X's points less O's, counting each open grid by the players' chances in it."""
    x, o = zip(*map(chances, board_and_route(state)[0]))
    # The rounding of `sum` differs between Python versions, which would change games.
    lead = fsum(x) - fsum(o)
    lines = fsum(x[a] * x[b] * x[c] - o[a] * o[b] * o[c] for a, b, c in LINES)
    if state.first_line is None:
        return lead + (LINE_POINTS + FIRST_LINE_BONUS) * lines
    bonus = FIRST_LINE_BONUS if state.first_line is X else -FIRST_LINE_BONUS
    return lead + LINE_POINTS * lines + bonus


@functools.lru_cache(maxsize=3**9)
def chances(grid: int) -> tuple[float, float]:
    """A guess at X's and O's chances of claiming a mini-grid."""
    x, o = marks_in(grid)
    if HAS_LINE[x] or HAS_LINE[o]:
        return float(HAS_LINE[x]), float(HAS_LINE[o])
    x_weight, o_weight = _weight(x, o), _weight(o, x)
    total = x_weight + o_weight + _NOBODYS_WEIGHT
    return x_weight / total, o_weight / total


def _weight(marks: int, blockers: int) -> float:
    return fsum(_LINE_WEIGHTS[count] for count in marks_in_open_lines(marks, blockers))


def _lead_in(grid: str) -> float:
    x, o = chances(mini_grid(cells_with("X", grid), cells_with("O", grid)))
    return x - o


# Under Basic scoring a line of grids counts for nothing, so the lead is a plain sum.
BASIC = GridEvaluation(_lead_in)
