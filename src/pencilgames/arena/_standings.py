"""Who did how well, from a set of records."""

import html
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Generic

import attrs

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import O, S, X
from pencilgames._core.text import printable
from pencilgames.arena._elo import elo_with_interval
from pencilgames.records import Record

_HEADINGS = (
    *("Bot", "Won", "Drawn", "Lost", "Forfeits"),
    *("Score", "As X", "As O", "Elo", "95% interval"),
)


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
        elo: How much stronger it played than the opponents that it met.
        elo_interval: The two ends of the 95% interval for `elo`.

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

    @property
    def games(self) -> int:
        """How many games the bot played."""
        return self.wins + self.draws + self.losses


@attrs.frozen(init=False, repr=False)
class TournamentResult(Generic[S]):
    """Games and their standings. It prints as a table, and as HTML in a notebook.

    Args:
        records: Any records, such as those of a saved tournament. Unfinished games
            count for nothing.
        seed: The tournament's seed.

    Attributes:
        records: Every game. From `tournament`, they are in the order of its schedule.
        standings: One for each bot, with the best score first.
        seed: The seed that plays the tournament again, or `None`.

    Examples:
        >>> from pencilgames import TicTacToe
        >>> from pencilgames.arena import TournamentResult
        >>> from pencilgames.records import Record
        >>> won = Record(TicTacToe(), list("14253"), players=("Ann", "Bo"))
        >>> [each.name for each in TournamentResult([won]).standings]
        ['Ann', 'Bo']
    """

    records: tuple[Record[S], ...]
    standings: tuple[Standing, ...]
    seed: int | None

    def __init__(
        self, records: Iterable[Record[S]], *, seed: int | None = None
    ) -> None:
        records = tuple(records)
        self.__attrs_init__(records, _standings(records), seed)

    def standing(self, name: str, *, against: str | None = None) -> Standing:
        """Look up one bot's results.

        Args:
            name: The bot's name.
            against: Count only its games against the bot of this name.

        Returns:
            The bot's standing.

        Raises:
            ArgumentError: The bot played no such game.
        """
        standings = self.standings
        if against is not None:
            pair = {name, against}
            standings = _standings(r for r in self.records if set(r.players) == pair)
        for standing in standings:
            if standing.name == name:
                return standing
        opponent = "" if against is None else f" against {quote(against)}"
        names = ", ".join(quote(standing.name) for standing in self.standings)
        raise ArgumentError(
            f"{quote(name)} played no game{opponent}: the bots are {names}"
        )

    def __str__(self) -> str:
        rows = [_HEADINGS, *map(_cells, self.standings)]
        widths = [max(map(_width, column)) for column in zip(*rows)]
        lines = []
        for name, *rest in rows:
            padded = name + " " * (widths[0] - _width(name))
            lines.append("  ".join([padded, *map(str.rjust, rest, widths[1:])]))
        return "\n".join(lines + self._verdict())

    def __repr__(self) -> str:
        bots = len(self.standings)
        return f"<TournamentResult of {len(self.records)} games between {bots} bots>"

    def _repr_html_(self) -> str:
        def row(tag: str, cells: Iterable[str]) -> str:
            inside = "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in cells)
            return f"<tr>{inside}</tr>"

        body = "".join(row("td", _cells(standing)) for standing in self.standings)
        verdict = "".join(f"<p>{html.escape(line)}</p>" for line in self._verdict())
        head = row("th", _HEADINGS)
        return f"<table><thead>{head}</thead><tbody>{body}</tbody></table>{verdict}"

    def _verdict(self) -> list[str]:
        """For a match between two bots, the answer in words."""
        if len(self.standings) != 2:
            return []
        first, second = (printable(standing.name) for standing in self.standings)
        elo, (low, high) = self.standings[0].elo, self.standings[0].elo_interval
        if low <= 0:
            return [f"These games don't show whether {first} or {second} is stronger."]
        size = f"{elo:.0f} Elo (95%: {low:.0f} to {high:.0f})"
        return [f"{first} is stronger than {second}, by {size}."]


def _standings(records: Iterable[Record[S]]) -> tuple[Standing, ...]:
    # For each bot, how often it had each seat and value; and its forfeits.
    results: defaultdict[str, Counter[tuple[str, int]]] = defaultdict(Counter)
    forfeits: Counter[str] = Counter()
    for record in records:
        if outcome := record.outcome:
            x, o = record.players
            value = outcome.value(X)
            results[x][X, value] += 1
            results[o][O, -value] += 1
            if record.forfeited:
                forfeits[x if record.forfeited.player is X else o] += 1
    standings = [
        _standing(name, each, forfeits[name]) for name, each in results.items()
    ]
    return tuple(sorted(standings, key=lambda each: (-each.score, each.name)))


def _standing(name: str, results: Counter[tuple[str, int]], forfeits: int) -> Standing:
    as_x, as_o = ([results[seat, value] for value in (1, 0, -1)] for seat in (X, O))
    wins, draws, losses = map(sum, zip(as_x, as_o))
    elo, low, high = elo_with_interval(wins, draws, losses)
    return Standing(
        name=name,
        wins=wins,
        draws=draws,
        losses=losses,
        forfeits=forfeits,
        score=_score(wins, draws, losses),
        score_as_x=_score(*as_x) if any(as_x) else None,
        score_as_o=_score(*as_o) if any(as_o) else None,
        elo=elo,
        elo_interval=(low, high),
    )


def _score(wins: int, draws: int, losses: int) -> float:
    return (wins + draws / 2) / (wins + draws + losses)


def _cells(standing: Standing) -> tuple[str, ...]:
    counts = standing.wins, standing.draws, standing.losses, standing.forfeits
    scores = standing.score, standing.score_as_x, standing.score_as_o
    low, high = standing.elo_interval
    return (
        printable(standing.name),
        *map(str, counts),
        *("-" if score is None else f"{score:.1%}" for score in scores),
        f"{round(standing.elo):+}",
        f"{round(low):+} to {round(high):+}",
    )


def _width(text: str) -> int:
    """How many columns of a terminal the text fills."""
    spacing = [char for char in text if not unicodedata.combining(char)]
    wide = [char for char in spacing if unicodedata.east_asian_width(char) in "WF"]
    return len(spacing) + len(wide)
