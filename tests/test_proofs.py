"""The prover, its checker and the data task, on small cases."""

import copy

import pytest

import pencilgames as pg
from pencilgames._core.clock import Budget
from pencilgames._core.knowledge import knowledge_of
from pencilgames.analysis._openings import find_openings
from tests.support.processes import ROOT, python

WORDS = (
    "BEACHHEAD ACIDIFIED CABBAGE BAGGAGE DECIDED EGGHEAD HEADACHE FACADE "
    "CHIEF BAD HI EGG"
)


@pytest.fixture(autouse=True)
def scripts(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")


@pytest.mark.parametrize("scoring", ["basic", "advanced"])
def test_a_proof_passes_the_checker_and_a_damaged_one_does_not(scoring):
    from check_proof import check
    from prove import prove

    game = pg.Pigpen(lexicon=WORDS.split(), scoring=scoring)
    start, proof = game.initial_state(), prove(game, Budget())
    assert check(game, start, proof) > 20
    reply = next(move for move, later in proof[1].items() if later)
    missing, cut_short = copy.deepcopy(proof), copy.deepcopy(proof)
    del missing[1][reply]
    cut_short[1][reply] = None
    for damaged in (missing, cut_short, None, ["HI", {}]):
        with pytest.raises((KeyError, ValueError)):
            check(game, start, damaged)


def test_a_game_that_x_does_not_win_has_no_proof():
    from prove import prove

    with pytest.raises(ValueError, match="X does not win"):
        prove(pg.Pigpen(lexicon=["ab"]), Budget())


@pytest.mark.slow
@pytest.mark.extras
def test_fitting_is_repeatable_and_learns_that_a_threat_is_worth_having():
    pytest.importorskip("numpy")
    script = """
from fit_values import fit_values
from pencilgames.pigpen._search.classes import class_of
assert fit_values("common", 1, (20,)) == fit_values("common", 1, (20,))
at_the_start = fit_values("common", 1, (300,))["by_distance"][0]
assert at_the_start[class_of(0b11, 0)] > at_the_start[class_of(0, 0b11)]
"""
    # NumPy's threads spin while they wait for each other on a busy machine.
    python("-c", script, cwd=ROOT / "scripts", env={"OPENBLAS_NUM_THREADS": "1"})


def test_the_shipped_data_is_what_the_task_builds():
    from build_exam import build_exam

    game = pg.TicTacToe()
    assert build_exam(game, 1) == list(knowledge_of(game).solved_lines())
    game = pg.Pigpen(lexicon="common")
    assert (
        find_openings(game, 1, 1, Budget()) == knowledge_of(game).level_openings()[:1]
    )


def test_the_data_is_under_500_kb():
    files = list(ROOT.glob("src/**/*.json.gz"))
    assert len(files) == 22
    assert sum(path.stat().st_size for path in files) < 500_000
