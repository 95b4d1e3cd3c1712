"""From wins, draws and losses to an Elo difference."""

import math

_ELO_PER_LOG_ODDS = 400 / math.log(10)
_Z_95 = 1.959964


def elo_with_interval(wins: int, draws: int, losses: int) -> tuple[float, float, float]:
    """The difference that predicts this score, and its 95% interval's two ends.

    Half a win and half a loss are added, which keeps a perfect score finite. The
    interval is the normal one for the log odds, from the spread of the results.
    """
    games = wins + draws + losses + 1
    score = (wins + 0.5 + draws / 2) / games
    spread = score * (1 - score)
    variance = spread - draws / games / 4
    elo = _ELO_PER_LOG_ODDS * math.log(score / (1 - score))
    margin = _ELO_PER_LOG_ODDS * _Z_95 * math.sqrt(variance / games) / spread
    return elo, elo - margin, elo + margin
