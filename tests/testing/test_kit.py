import itertools

import pytest
from hypothesis import find, given, settings

import pencilgames as pg
from pencilgames.testing import CheckError, check_bot, perft, records, states
from tests.support import bots
from tests.support.games import Corridor, Nim, after
from tests.testing.test_check_game import Box, boxed

ticks = itertools.count()


def never_passes(game, state, rng):
    return rng.choice([move for move in game.legal_moves(state) if move != "--"])


def wavers(game, state, rng):
    moves = game.legal_moves(state)
    return moves[next(ticks) % len(moves)]


def scribbles(game, state, rng):
    state.items.append("mine")
    return "1"


@pytest.mark.parametrize(
    ("bot", "game", "promise"),
    [
        (bots.cheats, Nim(), "is legal"),
        (bots.cheats, pg.Pigpen(), "is legal"),
        (bots.returns_nothing, Nim(), "is legal"),
        (bots.exits, Nim(), "returns a move"),
        (wavers, Nim(), "same move for the same seed"),
        (scribbles, boxed(Box), "leaves the state"),
        (
            lambda game, state, rng: game.legal_moves(state)[1],
            pg.OXLayers(),
            "returns a move",
        ),
    ],
)
def test_a_bots_fault_is_named(bot, game, promise):
    with pytest.raises(CheckError, match=promise):
        check_bot(bot, game)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 5))]
)
def test_a_forced_pass_is_tried(seed):
    game = pg.Pigpen()
    with pytest.raises(CheckError) as caught:
        check_bot(never_passes, game, seed=seed)
    assert game.legal_moves(after(game, " ".join(caught.value.moves))) == ("--",)


def test_a_bot_may_be_excused_from_repeating_itself():
    check_bot(wavers, Nim(), repeatable=False)


def test_perft():
    game = pg.TicTacToe()
    assert [perft(game, depth) for depth in (0, 1, 6, 9, 10)] == [
        1,
        9,
        54_720,
        127_872,
        0,
    ]
    assert perft(game, 2, start=after(game, "5")) == 56
    assert perft(Corridor(5000), 5000) == 1
    with pytest.raises(pg.ArgumentError):
        perft(game, -1)


def test_states_shrink_to_short_games_and_include_finished_ones():
    game = pg.OXLayers()
    assert find(states(game), lambda state: state.turn == "O") == after(game, "T1")
    assert find(states(game), game.outcome).winning_lines


@pytest.mark.parametrize("passing", ["forced", "free"])
def test_records_are_finished_or_not_and_have_passes(passing):
    seen = set()

    @settings(max_examples=100)
    @given(records(pg.Pigpen(passing=passing)))
    def look(record):
        seen.update({bool(record.outcome), *record.moves})

    look()
    assert {True, False, "--"} <= seen
