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
_PAGE_WIDTH_IN_REM = 76
_LINE_HEIGHT = 18
# So many narrow characters fit across a phone.
_NAME_WIDTH = 36


def as_html(table: Table) -> str:
    (headings, *rows), notes, labels = table
    head = "".join(f"<th>{html.escape(each)}</th>" for each in headings)
    body = ""
    for name, *cells in rows:
        body += f"<tr><td>{html.escape(name)}</td>"
        for label, cell in zip(labels or headings[1:], cells):
            body += f'<td data-label="{html.escape(label)}">{html.escape(cell)}</td>'
        body += "</tr>"
    under = "".join(f"<p>{html.escape(note)}</p>" for note in notes)
    return f"<table><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>{under}"


def section(heading: str, table: Table, above: str = "") -> str:
    """A part of the page, whose table is stacked on a screen that it doesn't fit."""
    names, *numbers = table.widths()
    # A long name can wrap. A digit is under 0.66 em wide, and each cell has padding.
    text = 0.66 * (min(names, 20) + sum(numbers))
    rem, style = text + len(table.rows[0]), ""
    if rem > _PAGE_WIDTH_IN_REM:
        rem, style = 0.75 * text + 0.25 * len(table.rows[0]), _COMPACT
    if rem <= _PAGE_WIDTH_IN_REM:
        style += f"@media (max-width: {math.ceil(rem) + 3}rem) {{{_STACKED}}}"
    else:
        style = _STACKED
    name = heading.lower()
    style = style.replace("&", f"#{name}")
    content = f"<style>{style}</style><h2>{heading}</h2>\n{above}{as_html(table)}"
    return f'<section id="{name}">{content}</section>'


def plot(ratings: Mapping[str, Rating]) -> str:
    """An SVG with a dot for each rating, on a bar for its interval, under its name.

    Only the bars stretch with the page, so that the text keeps its size.
    """
    ends = [abs(end) for each in ratings.values() for end in each.elo_interval]
    reach = max([50.0, *ends])
    unit = 10 ** math.floor(math.log10(reach / 2))
    step = next(unit * n for n in (1, 2, 5, 10) if reach / (unit * n) <= 3)
    ticks = math.ceil(reach / step)

    def x(elo: float) -> str:
        return f"{50 + 43 * elo / (ticks * step):.2f}%"

    shapes, y = [], 0
    for name, rating in ratings.items():
        text, top = printable(name), y + 3
        width = _NAME_WIDTH * len(text) // max(len(text), columns_filled(text), 1)
        for line in textwrap.wrap(text, max(1, width)):
            y += _LINE_HEIGHT
            shapes.append(f'<text x="0" y="{y}">{escaped(line)}</text>')
        y += 12
        low, high = map(x, rating.elo_interval)
        shapes.append(
            f'<line x1="{low}" x2="{high}" y1="{y}" y2="{y}" stroke="#3b82d6" '
            f'stroke-width="4"/><circle cx="{x(rating.elo)}" cy="{y}" r="5"/>'
        )
        y += 10
        # A band holds each name together with its bar.
        shapes.append(
            f'<rect y="{top}" width="100%" height="{y - top}" rx="4" opacity=".08"/>'
        )
    axis = [
        f'<line x1="{x(elo)}" x2="{x(elo)}" y2="{y + 6}" stroke="#888" '
        f'opacity="{0.2 if elo else 0.6}"/>'
        f'<text x="{x(elo)}" y="{y + 22}" text-anchor="middle">{elo}</text>'
        for elo in range(-ticks * step, ticks * step + 1, step)
    ]
    return (
        f'<svg role="img" width="100%" height="{y + 36}">'
        f"<title>Ratings with their 95% intervals</title>{''.join(axis + shapes)}</svg>"
    )
