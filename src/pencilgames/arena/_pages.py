"""A tournament's results as HTML, which can be read at any width without scrolling."""

import html
import math
import textwrap
from collections.abc import Mapping

from pencilgames._text.display import columns_filled, printable
from pencilgames._text.page import escaped
from pencilgames.arena._statistics.ratings import Rating
from pencilgames.arena._tables import Table

STYLE = """
body { max-width: 76rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .5rem; text-align: right; white-space: nowrap; }
th:first-child, td:first-child { text-align: left; white-space: normal; }
tr { border-bottom: 1px solid #8886; }
svg { overflow: visible; font: 13px monospace; fill: currentColor; }
"""
# Where a table is too wide, each row becomes a name with its labelled numbers under it.
_STACKED = """
& table, & tbody { display: block; }
& thead { display: none; }
& tr { display: flex; flex-wrap: wrap; gap: .1rem 1rem; padding: .4rem 0; }
& td { padding: 0; text-align: left; white-space: normal; }
& td:first-child { flex-basis: 100%; font-weight: bold; }
& td[data-label]::before { content: attr(data-label) " "; opacity: .7; }
"""
_COMPACT = "& table { font-size: .75rem; } & :is(th, td) { padding: .2rem .125rem; }"

# These sizes are in rem, and must agree with the styles above.
_PAGE_WIDTH = 76
_PAGE_MARGINS = 3
_WIDEST_DIGIT = 0.66
_CELL_PADDING = 1
_COMPACT_FONT_SIZE = 0.75
_COMPACT_CELL_PADDING = 0.25
# A longer name can wrap, so a table needs room for only so many of its characters.
_LONGEST_UNWRAPPED_NAME = 20

# The plot's heights are in pixels.
_LINE_HEIGHT = 18
_GAP_ABOVE_BAND = 3
_GAP_ABOVE_BAR = 12
_GAP_BELOW_BAR = 10
_TICK_LENGTH = 6
_TICK_LABEL_DROP = 22
_AXIS_HEIGHT = 36
# The axis has 0 in the middle, and reaches this percentage of the width each way.
_HALF_AXIS_PERCENT = 43
_LEAST_REACH_IN_ELO = 50.0
_MOST_TICKS_EACH_WAY = 3
# So many narrow characters fit across a phone.
_NAME_WIDTH = 36


def as_html(table: Table) -> str:
    """Write a table as an HTML table, with a paragraph under it for each note."""
    headings, *rows = table.rows
    labels = table.labels or headings[1:]
    head = "".join(f"<th>{html.escape(heading)}</th>" for heading in headings)
    body = ""
    for name, *cells in rows:
        body += f"<tr><td>{html.escape(name)}</td>"
        for label, cell in zip(labels, cells):
            body += f'<td data-label="{html.escape(label)}">{html.escape(cell)}</td>'
        body += "</tr>"
    notes = "".join(f"<p>{html.escape(note)}</p>" for note in table.notes)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{notes}"


def section(heading: str, table: Table, above: str = "") -> str:
    """Write a section of the page: a heading, any HTML in `above`, and a table."""
    name = heading.lower()
    style = _style_to_fit(table).replace("&", f"#{name}")
    content = f"<style>{style}</style><h2>{heading}</h2>\n{above}{as_html(table)}"
    return f'<section id="{name}">{content}</section>'


def _style_to_fit(table: Table) -> str:
    """The CSS that shrinks or stacks a table wherever it would be too wide.

    In the result, `&` stands for the selector of the table's section.
    """
    name_width, *number_widths = table.widths()
    characters = min(name_width, _LONGEST_UNWRAPPED_NAME) + sum(number_widths)
    text_width = _WIDEST_DIGIT * characters
    columns = len(table.rows[0])
    style = ""
    width = text_width + _CELL_PADDING * columns
    if width > _PAGE_WIDTH:
        style = _COMPACT
        width = _COMPACT_FONT_SIZE * text_width + _COMPACT_CELL_PADDING * columns
    if width > _PAGE_WIDTH:
        return _STACKED
    screen_needed = math.ceil(width) + _PAGE_MARGINS
    return f"{style}@media (max-width: {screen_needed}rem) {{{_STACKED}}}"


def plot(ratings: Mapping[str, Rating]) -> str:
    """An SVG with a dot for each rating, on a bar for its interval, under its name.

    Only the bars stretch with the page, so that the text keeps its size.
    """
    ticks = _ticks(ratings)

    def x_of(elo: float) -> str:
        return f"{50 + _HALF_AXIS_PERCENT * elo / ticks[-1]:.2f}%"

    shapes = []
    y = 0
    for name, rating in ratings.items():
        top = y + _GAP_ABOVE_BAND
        for line in _wrapped(name):
            y += _LINE_HEIGHT
            shapes.append(f'<text x="0" y="{y}">{escaped(line)}</text>')
        y += _GAP_ABOVE_BAR
        low, high = map(x_of, rating.elo_interval)
        shapes.append(
            f'<line x1="{low}" x2="{high}" y1="{y}" y2="{y}" stroke="#3b82d6" '
            f'stroke-width="4"/><circle cx="{x_of(rating.elo)}" cy="{y}" r="5"/>'
        )
        y += _GAP_BELOW_BAR
        # A shaded band holds each name together with its bar.
        shapes.append(
            f'<rect y="{top}" width="100%" height="{y - top}" rx="4" opacity=".08"/>'
        )
    axis = []
    for elo in ticks:
        x = x_of(elo)
        opacity = 0.6 if elo == 0 else 0.2
        axis.append(
            f'<line x1="{x}" x2="{x}" y2="{y + _TICK_LENGTH}" stroke="#888" '
            f'opacity="{opacity}"/>'
        )
        axis.append(
            f'<text x="{x}" y="{y + _TICK_LABEL_DROP}" text-anchor="middle">'
            f"{elo}</text>"
        )
    return (
        f'<svg role="img" width="100%" height="{y + _AXIS_HEIGHT}">'
        f"<title>Ratings with their 95% intervals</title>{''.join(axis + shapes)}</svg>"
    )


def _ticks(ratings: Mapping[str, Rating]) -> range:
    """The Elo values to mark on the axis: round numbers that span every interval."""
    reach = _LEAST_REACH_IN_ELO
    for rating in ratings.values():
        low, high = rating.elo_interval
        reach = max(reach, abs(low), abs(high))
    power_of_ten = 10 ** math.floor(math.log10(reach / 2))
    round_steps = [power_of_ten * factor for factor in (1, 2, 5, 10)]
    step = next(step for step in round_steps if reach / step <= _MOST_TICKS_EACH_WAY)
    last = math.ceil(reach / step) * step
    return range(-last, last + 1, step)


def _wrapped(name: str) -> list[str]:
    """Break a bot's name into lines that fit across a phone."""
    text = printable(name)
    # Fewer characters fit on a line if some of them are wide, as Chinese ones are.
    columns = max(len(text), columns_filled(text), 1)
    characters_per_line = _NAME_WIDTH * len(text) // columns
    return textwrap.wrap(text, max(1, characters_per_line))
