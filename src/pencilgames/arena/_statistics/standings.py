"""Each bot's standing: its wins, its score and its Elo."""

import itertools
from collections import Counter
from collections.abc import Sequence

import attrs

from pencilgames._core.protocol import X
from pencilgames.arena._statistics.elo import Tally, elo_with_interval
from pencilgames.arena._statistics.pairing import DRAW, LOSS, WIN, Pair


@attrs.frozen(kw_only=True)
class Standing:
    """One bot's results. A score is a share of the points, with a draw as half.

    Each argument is also an attribute.

    Args:
        name: The bot's name.
        wins: Games won, by forfeit too.
        draws: Games drawn.
        losses: Games lost, by forfeit too.
        forfeits: How many of the losses were forfeits.
        score: The score in all its games, from 0 to 1.
        score_as_x: The score in X's seat, or `None` if it never sat there.
        score_as_o: The score in O's seat, or `None` if it never sat there.
        elo: How much stronger it played than the opponents that it met. Here and
            in the interval, the repeats of an opening count for less the more alike
            they are.
        elo_interval: The two ends of the 95% interval for `elo`.
        seconds_per_move: The bot's average time for a move, if the records have times.
            It takes no part in equality.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.arena import tournament
        >>> from pencilgames.bots import AlphaBetaBot, RandomBot
        >>> bots = {"search": AlphaBetaBot(depth=2), "random": RandomBot()}
        >>> result = tournament(OXLayers(), bots, games=10, seed=1)
        >>> standing = result.standing("search")
        >>> standing.wins, standing.games
        (10, 10)
    """

    name: str
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float
    score_as_x: float | None
    score_as_o: float | None
    elo: float
    elo_interval: tuple[float, float]
    seconds_per_move: float | None = attrs.field(default=None, eq=False)

    @property
    def games(self) -> int:
        """How many games the bot played."""
        return self.wins + self.draws + self.losses


def standing_of(name: str, pairs: Sequence[Pair], weighted: Tally) -> Standing:
    """Work out a bot's standing from the pairs of games that it played.

    Every game counts in full, except in the Elo. That comes from `weighted`, in which
    the repeats of an opening count for less.
    """
    # For each seat, how many games gave the bot each number of half points.
    as_x: Counter[int] = Counter()
    as_o: Counter[int] = Counter()
    times: list[float] = []
    forfeits = 0
    for record, x_half_points in itertools.chain.from_iterable(pairs):
        x, o = record.players
        x_seconds, o_seconds = record.seconds or ((), ())
        if x == name:
            as_x[x_half_points] += 1
            times += x_seconds
        if o == name:
            as_o[WIN - x_half_points] += 1
            times += o_seconds
        if record.forfeited:
            forfeiter = x if record.forfeited.player is X else o
            if forfeiter == name:
                forfeits += 1
    both = as_x + as_o
    elo, low, high = elo_with_interval(weighted)
    return Standing(
        name=name,
        wins=both[WIN],
        draws=both[DRAW],
        losses=both[LOSS],
        forfeits=forfeits,
        score=_score(both),
        score_as_x=_score(as_x) if as_x else None,
        score_as_o=_score(as_o) if as_o else None,
        elo=elo,
        elo_interval=(low, high),
        seconds_per_move=sum(times) / len(times) if times else None,
    )


def _score(games: Counter[int]) -> float:
    """A bot's share of the points, from its counts of wins, draws and losses."""
    return (games[WIN] + games[DRAW] / 2) / games.total()
