"""Pigpen puzzles: a clue for each word of a game, and the words' lengths."""

from pencilgames.puzzles._clues import clues_for
from pencilgames.puzzles._make import Puzzle, make_puzzle
from pencilgames.puzzles._solve import Answers, solve_puzzle

__all__ = ["Answers", "Puzzle", "clues_for", "make_puzzle", "solve_puzzle"]
