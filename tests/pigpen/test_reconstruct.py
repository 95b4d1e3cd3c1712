import json
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.pigpen import reconstruct
from tests.support.games import FORCED_PASS, PUZZLE, after

GAME = pg.Pigpen()
PUZZLES = json.loads(Path(__file__).with_name("puzzles.json").read_text())


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_known_puzzles(puzzle):
    lengths = puzzle["lengths"]
    for order in (lengths, lengths and lengths[::-1]):
        games = reconstruct(GAME, puzzle["turns"], order)
        assert [" ".join(moves) for moves in games] == puzzle["games"]


def test_it_is_lazy():
    assert len(next(reconstruct(GAME, [None] * 8))) == 8


def test_a_pass_is_played_only_where_a_turn_names_it():
    turns = FORCED_PASS.split()
    assert list(reconstruct(GAME, [*turns, None])) == []
    assert list(reconstruct(GAME, [*turns, "--"])) == [(*turns, "--")]
    free = pg.Pigpen(passing="free")
    assert list(reconstruct(free, [["--", "ad"], "?d"], [0, 2])) == [
        ("--", "AD"),
        ("--", "ID"),
    ]


@pytest.mark.parametrize(
    ("turns", "lengths"),
    [
        (["BEIGE", "EDGE"], None),
        ([*PUZZLE.split(), None], None),
        ([None] * 9 + ["ZEBRA"], None),
        ([None] * 9 + ["BAD"], [4] * 10),
        ([None] * 10, [9] * 10),
        ([None] * 5000, None),
    ],
)
def test_an_impossible_puzzle_yields_nothing(turns, lengths):
    assert list(reconstruct(GAME, turns, lengths)) == []


def test_it_can_start_anywhere():
    start = after(GAME, PUZZLE.removesuffix(" BID HE"))
    assert ("BID", "HE") in reconstruct(GAME, ["???", None], start=start)


@pytest.mark.parametrize(
    ("game", "turns", "lengths", "message"),
    [
        (GAME, ["BAD"], [3, 3], "one entry for each turn: 1, not 2"),
        (GAME, ["BAD"], ["3"], "whole number"),
        (GAME, "BAD", None, "list of turns"),
        (GAME, [None, "B*G"], None, "turn 2"),
        (GAME, [3], None, "turn 1"),
        (pg.OXLayers(), [], None, "needs a Pigpen game"),
    ],
)
def test_bad_arguments_are_refused_before_iterating(game, turns, lengths, message):
    with pytest.raises(pg.ArgumentError, match=message):
        reconstruct(game, turns, lengths)
