"""Limits on a search, in nodes and in time."""

import math
from time import perf_counter

from pencilgames._core.errors import PencilGamesError


class SearchLimitError(PencilGamesError):
    """The solver stopped without an answer: the search was too large or too deep."""

    __module__ = "pencilgames.solver"


class OutOfTimeError(Exception):
    """A search has reached its deadline."""


class Budget:
    """How many moves may be tried, and until when on the `perf_counter` clock."""

    def __init__(self, max_nodes: float = math.inf, deadline: float = math.inf) -> None:
        self.max_nodes = max_nodes
        self.deadline = deadline
        self.spent = 0

    def spend(self, nodes: int) -> None:
        self.spent += nodes
        if perf_counter() > self.deadline:
            raise OutOfTimeError
        if self.spent > self.max_nodes:
            raise SearchLimitError(
                f"no exact answer within {self.max_nodes:,} nodes: "
                "allow more, or start nearer the end of the game"
            )
