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

# The attributes of a `Standing` that go into CSV under their own names.
_STANDING_FIELDS = (
    "wins",
    "draws",
    "losses",
    "forfeits",
    "score",
    "score_as_x",
    "score_as_o",
    "seconds_per_move",
)
_CSV_DECIMALS = 6
_STARTS_OF_A_FORMULA = ("=", "+", "-", "@")


class Table(NamedTuple):
    """A table of text, with headings in its first row and names in its first column."""

    rows: list[list[str]]
    # Sentences to go under the table.
    notes: Sequence[str] = ()
    # A label for each column of numbers, for a narrow page that hides the headings. By
    # default the labels are the headings.
    labels: Sequence[str] = ()

    def widths(self) -> list[int]:
        """The width of each column on a terminal."""
        return [max(map(columns_filled, column)) for column in zip(*self.rows)]

    def as_text(self) -> str:
        """Write the table in aligned columns, with the notes under it."""
        name_width, *number_widths = self.widths()
        lines = []
        for name, *numbers in self.rows:
            cells = [padded(name, name_width)]
            for number, width in zip(numbers, number_widths):
                cells.append(number.rjust(width))
            lines.append("  ".join(cells))
        return "\n".join([*lines, *self.notes])


def standings_table(standings: Sequence[Standing], notes: Sequence[str]) -> Table:
    """A row for each bot's standing. There is a column of times if any bot has one."""
    has_times = any(each.seconds_per_move is not None for each in standings)
    headings = ["Bot", "Won", "Drawn", "Lost", "Forfeits", "Score", "As X", "As O"]
    headings += ["Elo", "95% interval"]
    if has_times:
        headings.append("ms a move")
    rows = [headings]
    for standing in standings:
        row = [printable(standing.name)]
        counts = (standing.wins, standing.draws, standing.losses, standing.forfeits)
        row += map(str, counts)
        for score in (standing.score, standing.score_as_x, standing.score_as_o):
            row.append("-" if score is None else f"{score:.1%}")
        row += _elo_cells(standing)
        if has_times:
            seconds = standing.seconds_per_move
            row.append("-" if seconds is None else f"{1000 * seconds:.2f}")
        rows.append(row)
    return Table(rows, notes)


def ratings_table(ratings: Mapping[str, Rating]) -> Table:
    """A row for each bot's rating. There is a column of groups if there are several."""
    groups = max((rating.group for rating in ratings.values()), default=1)
    headings = ["Bot", "Rating", "95% interval"]
    notes = []
    if groups > 1:
        headings.append("Group")
        cure = "compare ratings only within one"
        notes.append(f"No games connect these {groups} groups: {cure}.")
    rows = [headings]
    for name, rating in ratings.items():
        row = [printable(name), *_elo_cells(rating)]
        if groups > 1:
            row.append(str(rating.group))
        rows.append(row)
    return Table(rows, notes)


def _elo_cells(result: Standing | Rating) -> list[str]:
    """The two cells that show an Elo and its interval."""
    low, high = result.elo_interval
    return [f"{round(result.elo):+}", f"{round(low):+} to {round(high):+}"]


def cross_table(standings: Sequence[Standing], scores: Scores) -> Table:
    """Each bot's score against each other bot. The columns are headed by rank."""
    names = [standing.name for standing in standings]
    ranks = [str(rank) for rank in range(1, len(names) + 1)]
    rows = [["Score in % against", *ranks]]
    for rank, name in zip(ranks, names):
        row = [f"{rank}. {printable(name)}"]
        for opponent in names:
            score = scores.get((name, opponent))
            row.append("-" if score is None else f"{100 * score:.0f}")
        rows.append(row)
    return Table(rows, labels=[f"v {printable(name)}:" for name in names])


def as_csv(
    standings: Sequence[Standing], ratings: Mapping[str, Rating], scores: Scores
) -> str:
    """Write a row for each bot: its standing, its rating and its score against each."""
    names = [standing.name for standing in standings]
    text = io.StringIO()
    # Quoting keeps a semicolon in a name from starting a cell in another locale.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    headings = ["bot", *_STANDING_FIELDS]
    headings += ["elo", "elo_low", "elo_high"]
    headings += ["rating", "rating_low", "rating_high", "group"]
    headings += [f"v {printable(name)}" for name in names]
    writer.writerow(headings)
    for standing in standings:
        rating = ratings[standing.name]
        numbers = [getattr(standing, field) for field in _STANDING_FIELDS]
        numbers += [standing.elo, *standing.elo_interval]
        numbers += [rating.elo, *rating.elo_interval, rating.group]
        numbers += [scores.get((standing.name, opponent)) for opponent in names]
        row: list[object] = [_not_a_formula(standing.name)]
        for number in numbers:
            row.append(None if number is None else round(number, _CSV_DECIMALS))
        writer.writerow(row)
    return text.getvalue()


def _not_a_formula(name: str) -> str:
    """Make a name printable, with `'` before it if a spreadsheet would evaluate it."""
    text = printable(name)
    if plain_characters(text).lstrip().startswith(_STARTS_OF_A_FORMULA):
        return f"'{text}"
    return text
