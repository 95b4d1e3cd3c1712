"""Finding out why a bot loses: reviews of games, exams, and fair openings."""

from pencilgames.analysis._exam import ExamResult, Miss, exam
from pencilgames.analysis._note import Note
from pencilgames.analysis._openings import level_openings
from pencilgames.analysis._review import review
from pencilgames.analysis._solved_positions import SolvedPosition, solved_positions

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
