"""Exact results for any game that is small enough to search to its end."""

from pencilgames._core.budget import SearchLimitError
from pencilgames.solver._decide import Decision, decide
from pencilgames.solver._solve import Solution, analyze, solve

__all__ = ["Decision", "SearchLimitError", "Solution", "analyze", "decide", "solve"]
