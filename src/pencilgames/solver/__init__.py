"""Exact results for any game that is small enough to search to its end."""

from pencilgames._core.clock import SearchLimitError
from pencilgames.solver._answers import Decision, analyze, decide, solve
from pencilgames.solver._general import Solution

__all__ = ["Decision", "SearchLimitError", "Solution", "analyze", "decide", "solve"]
