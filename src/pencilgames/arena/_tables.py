"""A tournament's results as tables, and those tables as text and as CSV."""

import csv
import io
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from pencilgames._core.text import columns_filled, printable
from pencilgames._core.user_input import plain_characters
from pencilgames.arena._statistics.ratings import Rating
from pencilgames.arena._statistics.standings import Standing

# The first row holds the headings, and the first column the names.
Table: TypeAlias = list[list[str]]
# Each bot's score against each bot that it met.
Scores: TypeAlias = Mapping[tuple[str, str], float]


def standings_table(standings: Sequence[Standing]) -> Table:
    has_times = any(each.seconds_per_move is not None for each in standings)
    counts = ["Won", "Drawn", "Lost", "Forfeits"]
    rows = [
        ["Bot", *counts, "Score", "As X", "As O", "Elo", "95% interval", "ms a move"]
    ]
    for each in standings:
        scores, seconds = (
            (each.score, each.score_as_x, each.score_as_o),
            each.seconds_per_move,
        )
        rows.append(
            [
                printable(each.name),
                *map(str, (each.wins, each.draws, each.losses, each.forfeits)),
                *("-" if score is None else f"{score:.1%}" for score in scores),
                *_elo_cells(each),
                "-" if seconds is None else f"{1000 * seconds:.2f}",
            ]
        )
    return rows if has_times else [row[:-1] for row in rows]


def ratings_table(ratings: Mapping[str, Rating]) -> Table:
    rows = [["Bot", "Rating", "95% interval", "Group"]]
    rows += [
        [printable(name), *_elo_cells(each), str(each.group)]
        for name, each in ratings.items()
    ]
    has_groups = any(each.group > 1 for each in ratings.values())
    return rows if has_groups else [row[:-1] for row in rows]


def _elo_cells(each: Standing | Rating) -> list[str]:
    low, high = each.elo_interval
    return [f"{round(each.elo):+}", f"{round(low):+} to {round(high):+}"]


def cross_table(names: Sequence[str], scores: Scores) -> Table:
    rows = [["Score in % against", *(str(at) for at in range(1, len(names) + 1))]]
    for at, name in enumerate(names, 1):
        cells = [scores.get((name, other)) for other in names]
        shown = ["-" if score is None else f"{100 * score:.0f}" for score in cells]
        rows.append([f"{at}. {printable(name)}", *shown])
    return rows


def as_text(table: Table) -> str:
    widths = [max(map(columns_filled, column)) for column in zip(*table)]
    lines = []
    for name, *rest in table:
        padded = name + " " * (widths[0] - columns_filled(name))
        lines.append("  ".join([padded, *map(str.rjust, rest, widths[1:])]))
    return "\n".join(lines)


def as_csv(
    standings: Sequence[Standing], ratings: Mapping[str, Rating], scores: Scores
) -> str:
    counts = ["wins", "draws", "losses", "forfeits"]
    fields = [*counts, "score", "score_as_x", "score_as_o", "seconds_per_move"]
    fitted = [
        "elo",
        "elo_low",
        "elo_high",
        "rating",
        "rating_low",
        "rating_high",
        "group",
    ]
    names = [each.name for each in standings]
    # Quoting keeps a semicolon in a name from starting a cell in another locale.
    writer = csv.writer(
        text := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n"
    )
    writer.writerow(
        ["bot", *fields, *fitted, *(f"v {printable(name)}" for name in names)]
    )
    for each in standings:
        rating = ratings[each.name]
        numbers = [getattr(each, field) for field in fields]
        numbers += [each.elo, *each.elo_interval, rating.elo, *rating.elo_interval]
        numbers += [rating.group, *(scores.get((each.name, other)) for other in names)]
        writer.writerow(
            [_not_a_formula(each.name), *(n and round(n, 6) for n in numbers)]
        )
    return text.getvalue()


def _not_a_formula(name: str) -> str:
    text = printable(name)
    first = plain_characters(text).lstrip()[:1]
    return f"'{text}" if first and first in "=+-@" else text
