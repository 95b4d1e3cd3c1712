"""Saying why bots forfeited their games."""

from collections.abc import Iterable
from typing import Any

from pencilgames._core.protocol import X
from pencilgames._system.tracebacks import summary
from pencilgames._text.display import printable
from pencilgames.records import Record

_LONGEST_CAUSE = 200


def print_first_forfeits(records: Iterable[Record[Any]]) -> None:
    """Print one line for each bot that forfeited, with the cause of its first time."""
    first_errors: dict[str, str] = {}
    for record in records:
        if forfeit := record.forfeited:
            x, o = record.players
            name = x if forfeit.player is X else o
            first_errors.setdefault(name, forfeit.error)
    for name, error in first_errors.items():
        cause = summary(error)[:_LONGEST_CAUSE]
        print(printable(f"First forfeit by {name}: {cause}"))
