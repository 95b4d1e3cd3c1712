"""A game's board and result, as the commands print them."""

from collections.abc import Iterable
from typing import Any

from pencilgames._core.text import printable
from pencilgames.analysis import Note
from pencilgames.pigpen import Pigpen, scores
from pencilgames.pigpen._board import SCORINGS, outcome_by_points
from pencilgames.records import Record


def print_review(notes: Iterable[Note]) -> None:
    for note in notes:
        print(f"{note.number:3}. {note.player}: {note}")


def report(record: Record[Any]) -> str:
    game: Any = record.game
    lines = [str(record.state), f"Position: {game.format_state(record.state)}"]
    if forfeit := record.forfeited:
        why = f"{forfeit.player} forfeits ({printable(forfeit.reason)})"
        lines.append(f"Result: {record.outcome}, as {why}")
        lines += ["  " + printable(line) for line in forfeit.error.splitlines()]
    elif isinstance(game, Pigpen):
        for scoring in SCORINGS:
            x, o = scores(record.state, scoring)
            text = outcome_by_points(x, o) if record.outcome else f"X {x}, O {o} so far"
            lines.append(f"{scoring.title()}: {text}")
    else:
        lines.append(f"Result: {record.outcome or 'unfinished'}")
    return "\n".join(lines)
