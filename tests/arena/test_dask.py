import pytest
from distributed import Client, LocalCluster

import pencilgames as pg
from pencilgames.arena import tournament
from pencilgames.bots import MCTSBot
from tests.arena.test_tournament import slow
from tests.support import bots


@pytest.fixture(scope="module")
def executor():
    with (
        LocalCluster(
            host="127.0.0.1", n_workers=2, threads_per_worker=1, dashboard_address=None
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client.get_executor()


def test_a_cluster_gives_the_same_records(executor):
    game = pg.Pigpen(lexicon=["bad", "egg", "hi", "cafe"])
    field = {
        "mcts": MCTSBot(simulations=5),
        "exits": bots.exits,
        "lambda": lambda game, state, rng: rng.choice(game.legal_moves(state)),
    }
    seen = []
    result = tournament(
        game, field, games=4, seed=2, executor=executor, on_game=seen.append
    )
    assert result == tournament(game, field, games=4, seed=2)
    assert set(seen) == set(result.records)


def test_a_late_move_forfeits(executor):
    field = {"a": slow, "b": slow}
    result = tournament(
        pg.OXLayers(), field, games=2, executor=executor, move_seconds=0.001
    )
    assert [record.outcome.reason for record in result.records] == ["timeout"] * 2
