"""Finding out why a bot loses: reviews of games, exams, and fair openings."""

from pencilgames.analysis._exam import (
    ExamResult,
    Miss,
    SolvedPosition,
    exam,
    solved_positions,
)
from pencilgames.analysis._note import Note
from pencilgames.analysis._openings import level_openings
from pencilgames.analysis._review import review

__all__ = [
    "ExamResult",
    "Miss",
    "Note",
    "SolvedPosition",
    "exam",
    "level_openings",
    "review",
    "solved_positions",
]
