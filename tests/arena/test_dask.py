import os
from concurrent.futures import ThreadPoolExecutor

import pytest

pytest.importorskip("distributed")

from distributed import Client, LocalCluster

import pencilgames as pg
from pencilgames.arena import tournament
from pencilgames.bots import MCTSBot
from tests.arena.test_tournament import slow
from tests.support import bots

pytestmark = pytest.mark.extras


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


@pytest.mark.slow
def test_isolation_keeps_a_cluster_safe_from_its_bots(executor):
    def reasons(field, games, seconds):
        options = {"games": games, "seed": 2, "move_seconds": seconds}
        result = tournament(
            pg.OXLayers(), field, executor=executor, isolate=True, **options
        )
        assert result == tournament(pg.OXLayers(), field, **options)
        return {record.outcome.reason for record in result.records}

    # Only bots that never answer get a short clock, so load can't change a result.
    spinners = dict.fromkeys("ab", bots.spins_in_c)
    assert reasons(spinners, games=1, seconds=0.01) == {"timeout"}
    field = {
        "dies": bots.dies,
        "lambda": lambda game, state, rng: rng.choice(game.legal_moves(state)),
        "mcts": MCTSBot(simulations=5),
    }
    assert reasons(field, games=2, seconds=60) == {"crash", "line"}


def test_two_runs_on_one_client_share_no_result(executor):
    def unrepeatable(game, state, rng):
        raise RuntimeError(os.urandom(8))

    def errors(_):
        field = dict.fromkeys("ab", unrepeatable)
        result = tournament(pg.OXLayers(), field, games=20, seed=1, executor=executor)
        return {record.forfeited.error for record in result.records}

    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(errors, range(2))
    assert len(first | second) == 40
