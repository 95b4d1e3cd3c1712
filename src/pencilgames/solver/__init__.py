"""Exact results for any game that is small enough to search to its end."""

from pencilgames.solver._prover import SearchLimitError
from pencilgames.solver._solve import Solution, analyze, solve

__all__ = ["SearchLimitError", "Solution", "analyze", "solve"]
