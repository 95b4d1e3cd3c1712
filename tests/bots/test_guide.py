from random import Random

import pytest

import pencilgames as pg
from pencilgames import bots
from pencilgames.bots import MCTSBot
from pencilgames.solver import solve
from tests.support.games import Encore, Nim, game_id, reachable

GAME = pg.TicTacToe()
START = GAME.initial_state()


def even(state):
    return dict.fromkeys("123456789", 1), 0


def search(guide, state=START, game=GAME, simulations=100):
    return MCTSBot(simulations=simulations, guide=guide).search(game, state, Random(0))


def test_the_visits_follow_the_priors_over_the_legal_moves():
    found = search(lambda state: (even(state)[0] | {"3": 400, "elsewhere": 1e9}, 0))
    assert (found.move, sum(found.visits.values()), found.nodes) == ("3", 100, 100)
    assert found.visits["3"] > 80
    assert set(found.visits) == set("123456789")
    assert "visits" not in repr(found)


@pytest.mark.parametrize("game", [Nim(200), Encore(200)], ids=game_id)
def test_the_value_is_for_the_player_to_move_even_if_turns_do_not_alternate(game):
    def x_is_ahead(state):
        return even(state)[0], 0.5 if state[1] == "X" else -0.5

    assert search(x_is_ahead, game.initial_state(), game).score == 0.5


@pytest.mark.parametrize("game", [Nim(7), Encore(7)], ids=game_id)
def test_proofs_outweigh_the_guide_and_end_the_search(game):
    def misleading(state):
        assert not game.outcome(state)
        return {"1": 1, "2": 0.1, "3": 0.1}, -0.5

    for state in filter(game.legal_moves, reachable(game)):
        found, winner = search(misleading, state, game, 5000), solve(game, state).winner
        assert found.score == (1e12 if winner == state[1] else -1e12)
        assert solve(game, game.apply_move(state, found.move)).winner == winner
        assert 1 <= sum(found.visits.values()) < 5000


def test_it_obeys_the_clock():
    with bots.clock(seconds=1e-9):
        assert sum(search(even, simulations=10**9).visits.values()) == 1


@pytest.mark.parametrize(
    "answer",
    [
        *(
            ({"1": weight, "2": 0}, 0)
            for weight in (-1, 0, float("nan"), float("inf"), "1")
        ),
        *(({"1": 1}, value) for value in (1.5, float("nan"), None)),
        ({"1": -1, "2": 3}, 0),
        ([1] * 9, 0),
        None,
    ],
    ids=repr,
)
def test_a_bad_answer_names_the_state(answer):
    with pytest.raises(
        pg.ArgumentError, match=r"for the state <tictactoe.State '\.{9} X'"
    ):
        search(lambda state: answer)


def test_a_guide_and_a_rollout_are_not_both_given():
    with pytest.raises(pg.ArgumentError, match="not both"):
        MCTSBot(guide=even, rollout=bots.RandomBot())


def test_only_a_tree_search_has_visits():
    assert (
        sum(MCTSBot(simulations=30).search(GAME, START, Random(0)).visits.values())
        == 30
    )
    assert bots.AlphaBetaBot().search(GAME, START, Random(0)).visits == {}
