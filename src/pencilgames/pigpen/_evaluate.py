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
# This weight is for the chance that nobody wins, as many games end with open grids.
_NOBODYS_WEIGHT = 5.0


def evaluate(state: State, scoring: Scoring) -> float:
    """Guess the mover's final lead in points, which is exact if the game is over."""
    result = outcome(state)
    if result and result.scores:
        x, o = result.scores
        lead = float(x - o)
    elif scoring == "basic":
        return BASIC(state)
    else:
        lead = _expected_lead(state)
    return lead if state.turn is X else -lead


def _expected_lead(state: State) -> float:
    """Guess X's final lead under Advanced scoring, from the chances in each grid."""
    board, _ = board_and_route(state)
    # These are X's chance in each of the nine grids, and O's.
    x, o = zip(*map(chances, board))
    # The rounding of `sum` differs between Python versions, which would change games.
    lead = fsum(x) - fsum(o)
    lines = fsum(x[a] * x[b] * x[c] - o[a] * o[b] * o[c] for a, b, c in LINES)
    if state.first_line is None:
        return lead + (LINE_POINTS + FIRST_LINE_BONUS) * lines
    bonus = FIRST_LINE_BONUS if state.first_line is X else -FIRST_LINE_BONUS
    return lead + LINE_POINTS * lines + bonus


@functools.lru_cache(maxsize=3**9)
def chances(grid: int) -> tuple[float, float]:
    """Guess X's and O's chances of winning a mini-grid."""
    x, o = marks_in(grid)
    if HAS_LINE[x] or HAS_LINE[o]:
        return float(HAS_LINE[x]), float(HAS_LINE[o])
    x_weight = _weight(x, o)
    o_weight = _weight(o, x)
    total = x_weight + o_weight + _NOBODYS_WEIGHT
    return x_weight / total, o_weight / total


def _weight(marks: int, blockers: int) -> float:
    """Add up the weights of the lines that a player can still make in a mini-grid."""
    return fsum(_LINE_WEIGHTS[count] for count in marks_in_open_lines(marks, blockers))


def _lead_in(grid: str) -> float:
    """Return X's chance of winning a mini-grid, given as text, less O's chance."""
    x, o = chances(mini_grid(cells_with("X", grid), cells_with("O", grid)))
    return x - o


# Under Basic scoring a line of grids counts for nothing, so the lead is a plain sum.
BASIC = GridEvaluation(_lead_in)
