import random
from random import Random

import pytest

from pencilgames.bots import MCTSBot
from tests.support.graphs import ENDINGS, Graph, Tree, corridor


def choices(game, simulations):
    bot = MCTSBot(simulations=simulations)
    return {bot(game, game.initial_state(), Random(seed)) for seed in range(8)}


class Wager(Tree):
    """The first player takes a draw with "0", or a lottery that no search can steer."""

    def __init__(self, chance):
        super().__init__(width=2)
        self.chance = chance

    def outcome(self, state):
        if state[:1] == ("0",):
            return ENDINGS["draw"]
        if len(state) < 20:
            return None
        ticket = int("".join(state), 2) * 37 % 101 / 101
        return ENDINGS["X wins" if ticket < self.chance else "O wins"]


@pytest.mark.parametrize(("chance", "best"), [(0.3, "0"), (0.7, "1")])
def test_a_draw_is_worth_half_a_win(chance, best):
    assert choices(Wager(chance), 400) == {best}


def test_a_move_that_starts_badly_is_tried_again():
    edges = {
        "X start": {"safe": "draw", "bold": "X again"},
        "X again": {**dict.fromkeys("abcd", "O wins"), "e": "X wins"},
    }
    assert choices(Graph(edges), 500) == {"bold"}


def test_most_simulations_follow_the_move_that_does_well():
    edges = {
        "X start": {"good": "O good", "bad": "O bad"},
        **corridor("good", 120, "X wins"),
        **corridor("bad", 120, "O wins"),
    }
    game = Graph(edges)
    assert MCTSBot(simulations=100)(game, "X start", Random(0)) == "good"
    # Every simulation ends with the last move of one corridor.
    assert 2 <= game.tried["X bad 119"] <= 10


def test_one_refutation_outweighs_many_wins():
    edges = {
        "X start": {"safe": "draw", "bold": "O reply"},
        "O reply": {**dict.fromkeys("abcdefghi", "X wins"), "j": "O wins"},
    }
    assert choices(Graph(edges), 16) == {"safe"}


def test_a_move_not_yet_tried_is_better_than_a_proved_loss():
    game = Graph({"X start": {"lose": "O wins", "hold": "draw"}})
    assert choices(game, 1) == {"hold"}


def test_a_proved_loss_ends_the_search():
    game = Graph({"X start": dict.fromkeys("ab", "O end"), "O end": {"on": "O wins"}})
    MCTSBot(simulations=1000)(game, "X start", Random(0))
    assert game.tried.total() <= 6


def test_an_only_move_is_searched_for_its_score():
    game = Graph(corridor("hall", 5, "X wins"))
    found = MCTSBot().search(game, game.initial_state(), random.Random(0))
    assert (found.move, found.score) == ("on", -1e12)


@pytest.mark.parametrize(
    ("budget", "games"),
    [
        ({}, 1000),
        ({"simulations": 1}, 1),
        ({"simulations": 37}, 37),
        ({"simulations": 37, "seconds": 1e6}, 37),
    ],
)
def test_it_plays_as_many_games_as_it_is_told(budget, games):
    game = Tree(width=3)
    MCTSBot(**budget)(game, (), Random(0))
    assert game.tried[20] == games


def test_with_only_a_time_it_goes_past_the_default_number_of_games():
    game = Graph({"X start": {str(n): "O wins" for n in range(1500)}})
    MCTSBot(seconds=1e6)(game, "X start", Random(0))
    assert game.tried.total() == 1500
