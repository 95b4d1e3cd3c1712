"""A game's heading, board and result, as the commands print them."""

import os
import sys
from typing import Any

from pencilgames._core.explainer import rules_explainer_of
from pencilgames._core.protocol import Outcome
from pencilgames._text.display import printable
from pencilgames.drawing._diagram import sentences_of
from pencilgames.drawing._text import board_text
from pencilgames.records import Record
from pencilgames.records._record import cause_of_ending
from pencilgames.records._replay import last_diagram, state_diagram


def heading_of(number: int | None, record: Record[Any]) -> str | None:
    """Return the line that names a game's players, with its number if it has one.

    A game with neither a number nor names for its players has no heading.
    """
    x, o = map(printable, record.players)
    if number is not None:
        return f"Game {number}: {x} (X) v {o} (O)"
    if record.players != ("X", "O"):
        return f"Players: {x} (X) v {o} (O)"
    return None


def result_so_far(record: Record[Any]) -> str:
    """Return a game's outcome, or "unfinished" and how the game stands."""
    if record.outcome:
        return str(record.outcome)
    standing = rules_explainer_of(record.game).result_as_it_stands(record.state)
    return f"unfinished\n{standing}" if standing else "unfinished"


def board(record: Record[Any]) -> str:
    """Draw the last position and move, in colour if the terminal has it."""
    diagram = last_diagram(record.game, record.history(), record.moves)
    return board_text(diagram.panels, sentences_of(diagram), colour=_has_colour())


def _has_colour() -> bool:
    """Whether stdout is a terminal that can show colour, and the user allows it."""
    if not sys.stdout.isatty():
        return False
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":
        # The old Windows console sets neither, and would print the codes as they are.
        return "WT_SESSION" in os.environ or "TERM" in os.environ
    return True


def ending(record: Record[Any]) -> str:
    """Return the lines that follow a board: the position, the result and any fault."""
    # The score is left out, because it is under the board already.
    result = Outcome(record.outcome.winner) if record.outcome else "unfinished"
    lines = [*_position_lines(record), f"Result: {result}{cause_of_ending(record)}"]
    if forfeit := record.forfeited:
        lines += [f"  {line}" for line in forfeit.error.splitlines()]
    return "\n".join(map(printable, lines))


def _position_lines(record: Record[Any]) -> list[str]:
    """Return the line that gives the position, or none if the game has no notation."""
    format_state = getattr(record.game, "format_state", None)
    return [f"Position: {format_state(record.state)}"] if format_state else []


def report(record: Record[Any]) -> str:
    """Return the board, position and result, in the game's own words if it has any."""
    games_own = rules_explainer_of(record.game).report(record.state)
    # The game knows nothing of a forfeit or an agreed draw.
    if games_own and not cause_of_ending(record):
        return games_own
    return f"{state_diagram(record.game, record.state)}\n{ending(record)}"
