"""Where one lap of the active grids ends, and what a word may do after it."""

import pytest

import pencilgames as pg
from pencilgames.pigpen import placements

EMPTY, FULL = ".........", "XOXXOOOXX"
# Letters that differ on each lap, and never make a line.
LAPS = "ABF"


def position(game, *active):
    """Return a position whose first grids are these, and whose others are retired."""
    grids = [*active, *[FULL] * (9 - len(active))]
    start = "/".join(grids) + " X 1 - 0"
    return game.parse_state(start)


def refusal(game, state, word):
    assert word not in game.legal_moves(state)
    with pytest.raises(pg.IllegalMoveError) as caught:
        game.apply_move(state, word)
    return caught.value.reason


@pytest.mark.parametrize("grids", range(2, 10))
def test_with_no_lapping_a_word_has_at_most_one_letter_for_each_grid(grids):
    fits, too_long = "A" * grids, "A" * grids + "B"
    game = pg.Pigpen(lexicon=[fits, too_long], lapping=False)
    state = position(game, *[EMPTY] * grids)
    assert game.legal_moves(state) == (fits,)
    assert game.apply_move(state, fits).next_grid == grids
    assert refusal(game, state, too_long) == "no-grid-left"


@pytest.mark.parametrize("grids", range(2, 10))
def test_with_no_lapping_the_lap_ends_before_a_taken_cell_matters(grids):
    word = "A" * (grids + 1)
    game = pg.Pigpen(lexicon=["AB", word], lapping=False)
    assert refusal(game, position(game, *[EMPTY] * grids), word) == "no-grid-left"


@pytest.mark.parametrize("grids", range(1, 10))
def test_a_word_may_come_round_again_and_again(grids):
    word = "".join(letter * grids for letter in LAPS)
    game = pg.Pigpen(lexicon=[word])
    state = position(game, *[EMPTY] * grids)
    assert game.legal_moves(state) == (word,)
    cells = [(grid, letter) for letter in LAPS for grid in range(1, grids + 1)]
    assert list(placements(state, word)) == cells


@pytest.mark.parametrize("grids", range(1, 10))
def test_the_first_letter_of_the_second_lap_needs_a_free_cell(grids):
    fits, own, theirs = ("A" * grids + letter for letter in "BAH")
    game = pg.Pigpen(lexicon=[fits, own, theirs])
    state = position(game, "...XX..OO", *[EMPTY] * (grids - 1))
    assert game.legal_moves(state) == (fits,)
    assert refusal(game, state, own) == refusal(game, state, theirs) == "cell-taken"


def test_the_last_letter_of_the_first_lap_needs_a_free_cell():
    game = pg.Pigpen(lexicon=["AAB", "AAH", "AABC", "AAHC"])
    state = position(game, EMPTY, EMPTY, ".......OO")
    assert game.legal_moves(state) == ("AAB", "AABC")


@pytest.mark.parametrize("grids", range(2, 10))
def test_the_second_lap_skips_a_grid_that_the_first_has_retired(grids):
    word = "C" * grids + "A"
    game = pg.Pigpen(lexicon=[word])
    state = position(game, "XX.......", *[EMPTY] * (grids - 1))
    assert game.legal_moves(state) == (word,)
    assert placements(state, word)[-1] == (2, "A")


def test_a_word_may_not_outlast_the_grids():
    game = pg.Pigpen(lexicon=["CC", "CCD"])
    state = position(game, "XX.......", "XX.......")
    assert game.legal_moves(state) == ("CC",)
    assert refusal(game, state, "CCD") == "no-grid-left"


@pytest.mark.parametrize("order", [(True, False), (False, True)])
def test_games_that_share_a_lexicon_keep_their_own_openings(order):
    short, long = "AB", "A" * 9 + "B"
    lexicon = pg.pigpen.Lexicon([short, long])
    for lapping in order * 2:
        game = pg.Pigpen(lexicon=lexicon, lapping=lapping)
        expected = (long, short) if lapping else (short,)
        assert game.legal_moves(game.initial_state()) == expected
