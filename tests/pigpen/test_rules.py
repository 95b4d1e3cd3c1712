import copy
import json
import pickle
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames import pigpen
from pencilgames.testing import perft
from tests.support.games import FORCED_PASS, PUZZLE, after

GAME = pg.Pigpen()
CASES = json.loads(Path(__file__).with_name("cases.json").read_text())
THREE_LAPS = "A" * 9 + "B" * 9 + "C" * 9


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["title"])
@pytest.mark.parametrize("scoring", ["basic", "advanced"])
def test_known_games(case, scoring):
    game = pg.Pigpen(scoring=scoring, **case.get("options", {}))
    state = after(game, case["moves"])
    assert game.format_state(state) == case["position"]
    assert game.parse_state(case["position"]) == state
    assert len(game.legal_moves(state)) == case["legal_move_count"]
    assert list(pigpen.scores(state, "basic")) == case["basic"]
    assert list(pigpen.scores(state, "advanced")) == case["advanced"]
    expected = None if case["legal_move_count"] else tuple(case[scoring])
    assert getattr(game.outcome(state), "scores", None) == expected


@pytest.mark.parametrize(
    ("lapping", "counts"),
    [
        (True, [402, 132_632]),
        (False, [399, 131_461]),
        pytest.param(True, [402, 132_632, 32_427_467], marks=pytest.mark.slow),
    ],
)
def test_perft(lapping, counts):
    game = pg.Pigpen(lapping=lapping)
    assert [perft(game, depth + 1) for depth in range(len(counts))] == counts


@pytest.mark.parametrize(
    ("options", "moves", "move", "reason", "message"),
    [
        ({}, PUZZLE, "BAD", "game-over", "the game is over"),
        ({}, PUZZLE, "--", "game-over", "the game is over"),
        ({"passing": "free"}, "-- --", "BAD", "game-over", "the game is over"),
        ({}, "", "abcd", "not-a-word", "'ABCD' is not a word"),
        ({}, "", "a", "not-a-word", "two or more letters"),
        ({}, "", "bat", "bad-letter", "'T', a letter outside A to I"),
        ({}, "", "b\N{LATIN SMALL LETTER DOTLESS I}g", "bad-letter", "outside"),
        ({}, "", "bad egg", "unreadable", "give one word"),
        ({}, "", "", "unreadable", "give one word"),
        ({}, "BEIGE", "edge", "cell-taken", "EDGE needs E in grid 5, which X holds"),
        ({}, "", "DEADHEADED", "cell-taken", "D in grid 1, which the word itself"),
        ({"lapping": False}, "", "CABBAGEHEAD", "no-grid-left", "last AD, .* twice"),
        (
            {"lexicon": ["AB", THREE_LAPS + "D"]},
            "",
            THREE_LAPS + "D",
            "no-grid-left",
            "last D, as every grid",
        ),
        ({}, "", "--", "pass-not-allowed", "X may not pass while a word fits"),
    ],
)
def test_illegal_moves(options, moves, move, reason, message):
    game = pg.Pigpen(**options)
    for attempt in (game.apply_move, pigpen.placements):
        with pytest.raises(pg.IllegalMoveError, match=message) as caught:
            attempt(after(game, moves), move)
        assert caught.value.reason == reason
    assert caught.value.move == move


@pytest.mark.parametrize(
    ("options", "moves", "reason"),
    [
        ({}, PUZZLE, "all-retired"),
        ({}, "CAB HIGH CHACE GIDGEE BAGGIE BECCACCIA", "no-words"),
        ({"passing": "free"}, "BEIGE -- --", "two-passes"),
        ({"passing": "free"}, FORCED_PASS + " -- --", "two-passes"),
    ],
)
def test_endings(options, moves, reason):
    game = pg.Pigpen(**options)
    assert game.outcome(after(game, moves)).reason == reason


def position(*grids, rest):
    return "/".join([*grids, *["........."] * (9 - len(grids))]) + " " + rest


WON = "XXX......"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (position(rest="X 1 -"), "position: expected 5 fields"),
        (position("........", rest="X 1 - 0"), "grids: .* not nine"),
        (position("XXXOOO...", rest="X 2 - 0"), "grid 1: X and O both have a line"),
        (position("XXX...XXX", rest="O 2 - 0"), "grid 1: X has lines that no single"),
        (position("X........", rest="O 1 - 0"), "grids: X has one mark"),
        (position("OO.......", rest="X 1 - 0"), "grids: O has marks and X has none"),
        (position(rest="Z 1 - 0"), "turn: expected"),
        (position(rest="O 1 - 0"), "turn: X moves first"),
        (position(WON, rest="O 1 - 0"), "start grid: grid 1 is retired"),
        (position("XOXXOOOXX", rest="O 1 - 0"), "start grid: grid 1 is retired"),
        (position(WON, rest="O - - 0"), "start grid: '-' is for"),
        (position(rest="X 0 - 0"), "start grid: expected"),
        (position(rest="X 2 - 0"), "start grid: the first word"),
        (position(WON, rest="O 2 X 0"), "first line: X has no line"),
        (position(WON, WON, WON, rest="O 4 O 0"), "first line: O has no line"),
        (position(WON, WON, WON, rest="O 4 - 0"), "first line: '-', but X has"),
        (position(WON, rest="O 2 - 1"), "passes: must be 0"),
        (position(WON, rest="O 2 - 3"), "passes: expected"),
    ],
)
def test_bad_positions(text, message):
    with pytest.raises(pg.NotationError, match=message):
        GAME.parse_state(text)


@pytest.mark.parametrize(
    "options",
    [
        {"scoring": "advanced"},
        {"lapping": False},
        {"passing": "free"},
        {"lexicon": "common"},
    ],
)
def test_a_state_under_other_rules_is_refused(options):
    state = pg.Pigpen(**options).initial_state()
    assert state != GAME.initial_state()
    with pytest.raises(pg.ArgumentError, match="other rules"):
        GAME.apply_move(state, "BAD")


@pytest.mark.parametrize("cell", [(0, "A"), (10, "A"), ("1", "A"), (1, "J"), (1, "AB")])
def test_there_are_no_cells_off_the_board(cell):
    with pytest.raises(pg.ArgumentError, match="must be one of"):
        GAME.initial_state().mark_at(*cell)


def test_copying_a_state_does_not_copy_the_lexicon():
    game = pg.Pigpen(lexicon=["bad", "egg"])
    assert copy.deepcopy(after(game, "BAD"))._rules.lexicon is game.lexicon
    assert len(pickle.dumps(after(GAME, PUZZLE))) < 1000


def test_evaluate_follows_the_scoring():
    lost, empty = "OOO......", "........."
    text = position(WON, WON, WON, lost, lost, empty, empty, lost, rest="X 6 X 0")
    basic, advanced = pg.Pigpen(), pg.Pigpen(scoring="advanced")
    assert abs(basic.evaluate(basic.parse_state(text))) < 0.5
    assert advanced.evaluate(advanced.parse_state(text)) > 3
    assert basic.evaluate(after(basic, PUZZLE)) == -1
    assert advanced.evaluate(after(advanced, PUZZLE)) == 1


def test_the_observation_follows_the_manual():
    state = after(GAME, "FEEDBAG FADED FACADE BEE HAGGADIC GIGA BIGGED")
    mine, theirs, *planes = GAME.observe(state)
    assert mine[0][4] == 1
    assert theirs[0][0] == 1
    assert mine[0][0] == 0
    grids = [[n for n, row in enumerate(plane, 1) if all(row)] for plane in planes]
    every = list(range(1, 10))
    assert grids == [[], [3, 4, 5, 6, 7], [1, 2, 8, 9], [8], [], every, [], [], []]


def test_the_board_says_what_a_player_needs():
    assert "O has no word and must pass (--)." in str(after(GAME, FORCED_PASS))
    assert "2 full" in str(after(GAME, CASES[5]["moves"]))
    assert "O passed; another" in str(after(pg.Pigpen(passing="free"), "BAD --"))


def test_in_does_not_list_the_words(monkeypatch):
    moves = GAME.legal_moves(after(GAME, "BEIGE"))
    monkeypatch.setattr(type(moves), "__iter__", None)
    assert "DEFACED" in moves
    assert "EDGE" not in moves


def test_an_illegal_pass_names_the_option_and_a_word_that_is_fit_to_show():
    game = pg.Pigpen(lexicon=["hebe", "hi"])
    with pytest.raises(pg.IllegalMoveError, match='such as HI: only passing="free"'):
        game.apply_move(game.initial_state(), "--")
