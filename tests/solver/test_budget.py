import pytest

from pencilgames.solver import SearchLimitError, Solution, analyze, solve
from tests.support.graphs import Graph, Tree


def one_winner(place):
    """Forty moves that end the game, of which the one in this place wins."""
    return {str(n): "X wins" if n == place else "draw" for n in range(1, 41)}


@pytest.mark.parametrize("place", [2, 17, 40])
def test_each_move_tried_on_the_last_ply_costs_one_node(place):
    game = Graph({"X start": one_winner(place)})
    assert solve(game, "X start", max_nodes=place) == Solution("X", 1, (str(place),))
    with pytest.raises(SearchLimitError):
        solve(game, "X start", max_nodes=place - 1)


def test_the_searches_of_an_analysis_share_one_budget():
    edges = {"X a": one_winner(10), "X b": one_winner(20)}
    game = Graph({"O start": {"a": "X a", "b": "X b"}, **edges})
    assert list(analyze(game, "O start", max_nodes=30)) == ["a", "b"]
    with pytest.raises(SearchLimitError):
        analyze(game, "O start", max_nodes=29)


@pytest.mark.parametrize("search", [solve, analyze])
@pytest.mark.parametrize("width", [2, 5, 30])
def test_a_search_gives_up_after_about_as_many_moves_as_it_was_allowed(search, width):
    game = Tree(width)
    with pytest.raises(SearchLimitError):
        search(game, (), max_nodes=2000)
    assert 1000 < game.tried.total() <= 2000 + width + 1


def test_best_play_that_never_ends_is_refused():
    edges = {"X here": {"on": "O there"}, "O there": {"on": "X here"}}
    with pytest.raises(SearchLimitError):
        solve(Graph(edges), "X here", max_nodes=500)
