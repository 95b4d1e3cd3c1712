"""A tournament's results as tables, and those tables as text and as CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from pencilgames._text.display import columns_filled, padded, printable
from pencilgames._text.typed import plain_characters
from pencilgames.arena._statistics.ratings import Rating
from pencilgames.arena._statistics.standings import Standing

# Each bot's score against each bot that it met.
Scores: TypeAlias = Mapping[tuple[str, str], float]


class Table(NamedTuple):
    """The first row holds the headings, and the first column the names."""

    rows: list[list[str]]
    # Sentences to go under it.
    notes: Sequence[str] = ()
    # What its numbers are called where no heading is in sight, if not the same.
    labels: Sequence[str] = ()

    def widths(self) -> list[int]:
        return [max(map(columns_filled, column)) for column in zip(*self.rows)]

    def as_text(self) -> str:
        (first, *widths), lines = self.widths(), []
        for name, *rest in self.rows:
            cells = padded(name, first), *map(str.rjust, rest, widths)
            lines.append("  ".join(cells))
        return "\n".join([*lines, *self.notes])


def standings_table(standings: Sequence[Standing], notes: Sequence[str]) -> Table:
    headings = ["Bot", "Won", "Drawn", "Lost", "Forfeits", "Score", "As X", "As O"]
    rows = [[*headings, "Elo", "95% interval", "ms a move"]]
    for each in standings:
        counts = map(str, (each.wins, each.draws, each.losses, each.forfeits))
        scores = (each.score, each.score_as_x, each.score_as_o)
        shares = ("-" if score is None else f"{score:.1%}" for score in scores)
        seconds = each.seconds_per_move
        time = "-" if seconds is None else f"{1000 * seconds:.2f}"
        rows.append([printable(each.name), *counts, *shares, *_elo_cells(each), time])
    has_times = any(each.seconds_per_move is not None for each in standings)
    return Table(rows if has_times else [row[:-1] for row in rows], notes)


def ratings_table(ratings: Mapping[str, Rating]) -> Table:
    rows = [["Bot", "Rating", "95% interval", "Group"]]
    for name, each in ratings.items():
        rows.append([printable(name), *_elo_cells(each), str(each.group)])
    if (groups := max((each.group for each in ratings.values()), default=1)) == 1:
        return Table([row[:-1] for row in rows])
    cure = "compare ratings only within one"
    return Table(rows, [f"No games connect these {groups} groups: {cure}."])


def _elo_cells(each: Standing | Rating) -> list[str]:
    low, high = each.elo_interval
    return [f"{round(each.elo):+}", f"{round(low):+} to {round(high):+}"]


def cross_table(standings: Sequence[Standing], scores: Scores) -> Table:
    names = [each.name for each in standings]
    rows = [["Score in % against", *(str(at) for at in range(1, len(names) + 1))]]
    for at, name in enumerate(names, 1):
        cells = [scores.get((name, other)) for other in names]
        shown = ["-" if score is None else f"{100 * score:.0f}" for score in cells]
        rows.append([f"{at}. {printable(name)}", *shown])
    return Table(rows, labels=[f"v {printable(name)}:" for name in names])


def as_csv(
    standings: Sequence[Standing], ratings: Mapping[str, Rating], scores: Scores
) -> str:
    counts = ["wins", "draws", "losses", "forfeits"]
    fields = [*counts, "score", "score_as_x", "score_as_o", "seconds_per_move"]
    fitted = ["elo", "elo_low", "elo_high", "rating", "rating_low", "rating_high"]
    names, text = [each.name for each in standings], io.StringIO()
    rows: list[list[object]] = [["bot", *fields, *fitted, "group"]]
    rows[0] += [f"v {printable(name)}" for name in names]
    for each in standings:
        rating = ratings[each.name]
        numbers = [getattr(each, field) for field in fields]
        numbers += [each.elo, *each.elo_interval, rating.elo, *rating.elo_interval]
        numbers += [rating.group, *(scores.get((each.name, other)) for other in names)]
        rows.append([_not_a_formula(each.name), *(n and round(n, 6) for n in numbers)])
    # Quoting keeps a semicolon in a name from starting a cell in another locale.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerows(rows)
    return text.getvalue()


def _not_a_formula(name: str) -> str:
    text = printable(name)
    first = plain_characters(text).lstrip()[:1]
    return f"'{text}" if first and first in "=+-@" else text
