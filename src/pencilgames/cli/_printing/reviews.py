"""Reviewing a game at the terminal: the progress meanwhile, and then the notes."""

from collections.abc import Sequence
from typing import Any

from pencilgames._core.clock import under_the_users_clock
from pencilgames._core.protocol import O, X
from pencilgames._text.display import count_of, printable
from pencilgames.analysis import Note
from pencilgames.analysis._note import sentence_of
from pencilgames.analysis._review import DEFAULT_MAX_NODES, Reviewer
from pencilgames.cli._printing.progress import ProgressLine
from pencilgames.records import Record


def review_with_progress(
    record: Record[Any], max_nodes: int = DEFAULT_MAX_NODES
) -> Sequence[Note]:
    """Return a note on each move. At Ctrl-C, print the notes so far, and re-raise."""
    progress = ProgressLine()

    def show_progress(number: int) -> None:
        if record.moves:
            move = printable(record.moves[number - 1])
            progress.show(f"Judging move {number} of {len(record.moves)}, {move}")

    with under_the_users_clock() as clock:
        reviewer = Reviewer(record, max_nodes, clock, show_progress)
        try:
            try:
                reviewer.prove()
            finally:
                progress.clear()
        except KeyboardInterrupt:
            _print_notes(record, reviewer.notes())
            print("The review was stopped, so this is only what it had proved by then.")
            raise
    return reviewer.notes()


def print_review(record: Record[Any], max_nodes: int = DEFAULT_MAX_NODES) -> None:
    """Review a game, and print its notes and how many moves could not be judged."""
    notes = review_with_progress(record, max_nodes)
    _print_notes(record, notes)
    unjudged = [note for note in notes if not note.is_proved]
    if unjudged:
        print(
            f"The search could not judge {count_of(len(unjudged), 'move')}. To search "
            f"for longer, give the review command a --max-nodes above {max_nodes}."
        )


def _print_notes(record: Record[Any], notes: Sequence[Note]) -> None:
    x, o = record.players
    names = {X: x, O: o}
    if x == o:
        # Two players who are both called "human" can be told apart only by their seats.
        names = {X: "X", O: "O"}
    for note in notes:
        name = names[note.player]
        mover = name if name == note.player else f"{name} ({note.player})"
        print(printable(f"{note.number:3}. {mover}: {sentence_of(note, names)}"))
