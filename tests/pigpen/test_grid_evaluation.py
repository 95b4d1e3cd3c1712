import copy
import pickle
from random import Random

import pytest

import pencilgames as pg
from pencilgames.arena import tournament
from pencilgames.bots import AlphaBetaBot
from pencilgames.pigpen import GridEvaluation
from tests.support.games import EVERY_OPTION, after, game_id, random_plies

GAME = pg.Pigpen()
STATE = after(GAME, "BEIGE DEFACED")
asked = []


def marks(grid):
    asked.append(grid)
    return grid.count("X") - grid.count("O")


@pytest.mark.parametrize(
    ("worth", "error"), [(1000, 0), (-1000, 0), (7, 0), (1 / 3, 0.009)]
)
def test_it_is_the_sum_for_the_player_to_move(worth, error):
    evaluation = GridEvaluation(lambda grid: worth)
    assert abs(evaluation(STATE) - 9 * worth) <= error
    assert evaluation(GAME.apply_move(STATE, "AD")) == -evaluation(STATE)


@pytest.mark.parametrize("worth", [1000.5, float("nan"), float("-inf"), None, "1", 1j])
def test_a_bad_worth_is_named_with_its_grid(worth):
    evaluation = GridEvaluation(lambda grid: worth)
    for use in (evaluation, evaluation.of_moves):
        with pytest.raises(
            pg.ArgumentError, match=r"-1,000 to 1,000.* grid '[.XO]{9}'"
        ):
            use(STATE)


def test_it_needs_a_function_and_a_pigpen_state():
    with pytest.raises(pg.ArgumentError, match="callable"):
        GridEvaluation(3)
    with pytest.raises(pg.ArgumentError, match="Pigpen state"):
        GridEvaluation(marks)(pg.TicTacToe().initial_state())


def test_copies_share_the_tables_and_a_pickle_leaves_them_out():
    evaluation = GridEvaluation(marks)
    size, scores = len(pickle.dumps(evaluation)), evaluation.of_moves(STATE)
    asked.clear()
    for each in copy.deepcopy(evaluation), pickle.loads(pickle.dumps(evaluation)):
        assert each.of_moves(STATE) == scores
    assert asked == []
    assert len(pickle.dumps(evaluation)) == size


def test_it_plays_alike_in_a_worker():
    field = {
        "a": AlphaBetaBot(depth=2, evaluate=GridEvaluation(marks)),
        "b": AlphaBetaBot(depth=1),
    }
    here, there = (
        tournament(GAME, field, games=2, seed=1, workers=n) for n in (None, 1)
    )
    assert here == there
    assert here.standing("a").forfeits == 0


def test_its_tables_have_a_bound(monkeypatch):
    monkeypatch.setattr("pencilgames.pigpen._word_lanes._MOST_BYTES", 0)
    evaluation = GridEvaluation(marks)
    for seed in range(10):
        for state, move, following in random_plies(GAME, seed):
            assert evaluation.of_moves(state)[move] == -evaluation(following)
    tables = evaluation._units.lanes_for(GAME._rules.index)._gains["X"]
    assert max(table.cache_info().currsize for table in tables) <= 9


@pytest.mark.parametrize("game", EVERY_OPTION[3:], ids=game_id)
def test_words_that_end_the_game_are_seen(game):
    fast = GridEvaluation(marks)
    for seed in range(6):
        for state, _, _ in list(random_plies(game, seed))[-5:]:
            for depth in (2, 3) if len(game.legal_moves(state)) < 60 else (2,):
                bots = (
                    AlphaBetaBot(depth=depth, evaluate=f) for f in (fast, fast.__call__)
                )
                assert (
                    len({bot.search(game, state, Random(0)).score for bot in bots}) == 1
                )


def test_house_rules_and_subclasses_get_no_shortcut():
    class Misere(pg.Pigpen):
        def outcome(self, state):
            return (
                pg.Outcome(state.turn)
                if state.mark_at(9, "E")
                else super().outcome(state)
            )

    class Contrary(GridEvaluation):
        def __call__(self, state):
            return -super().__call__(state)

    for game, fast in (Misere(), GridEvaluation(marks)), (GAME, Contrary(marks)):
        bots = (AlphaBetaBot(depth=2, evaluate=f) for f in (fast, fast.__call__))
        found, expected = (bot.search(game, STATE, Random(0)) for bot in bots)
        assert found == expected


@pytest.mark.parametrize("nodes", [1, 500, 3000])
def test_a_budget_of_nodes_is_spent_exactly_and_repeatably(nodes):
    found, again = (
        AlphaBetaBot(max_nodes=nodes).search(GAME, STATE, Random(0)) for _ in "12"
    )
    assert found == again
    assert found.nodes == nodes
    assert (
        AlphaBetaBot(max_nodes=10**6, depth=1).search(GAME, STATE, Random(0)).depth == 1
    )
