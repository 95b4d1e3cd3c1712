"""A game's `evaluate` and `symmetries` save the solver work."""

import pytest

from pencilgames.solver import Solution, solve
from tests.support.graphs import Graph, ScoredGraph, corridor


@pytest.mark.parametrize("turn", "XO")
def test_the_most_promising_move_is_searched_first(turn):
    edges = {
        "X start": {"only": "O reply"},
        "O reply": {"only": "X choice"},
        "X choice": {"bad": "O bad", "good": f"{turn} good"},
        f"{turn} good": {"on": "X last"},
        "X last": {"on": "X wins"},
        **corridor("bad", 9, "draw"),
    }
    game = ScoredGraph(edges, {f"{turn} good": 1, "O bad": -1})
    assert solve(game, "X start") == Solution("X", 5, ("only",))
    plain = Graph(edges)
    solve(plain, "X start")
    assert game.tried["O bad"] < plain.tried["O bad"]


def test_a_mirror_image_is_hardly_searched():
    class Mirrored(Graph):
        def symmetries(self, state):
            swap = {"left": "right", "right": "left", "on": "on"}
            return [(" ".join(swap.get(word, word) for word in state.split()), swap)]

    game = Mirrored(
        {
            "X start": {"left": "O left", "right": "O right"},
            **corridor("left", 6, "X wins"),
            **corridor("right", 6, "X wins"),
        }
    )
    assert solve(game, "X start") == Solution("X", 7, ("left", "right"))
    assert min(game.tried["O left"], game.tried["O right"]) <= 1
