"""The rules of O-X Layers, and our rulings where they are silent."""

import itertools

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from tests.properties.plays import Play
from tests.properties.strategies import (
    cut_short,
    ox_games,
    ox_plays,
    ox_plays_past_a_full_layer,
)
from tests.support.models import assert_agrees

CUBE = [f"{layer}{number}" for layer in "TMB" for number in range(1, 10)]
CELLS = [cell for cell in CUBE if cell != "M5"]
POINTS = dict(zip(CUBE, itertools.product(range(3), repeat=3)))
STRAIGHT_LINES = [
    line
    for line in itertools.combinations(CUBE, 3)
    if all(b - a == c - b for a, b, c in zip(*map(POINTS.get, line)))
]


def layer_picked_by(move):
    return "TMB"[(int(move[1]) - 1) // 3]


def free_cells(state, layers="TMB"):
    return tuple(c for c in CELLS if c[0] in layers and not state.mark_at(c))


def sending_plies(play):
    """The plies that pick a layer for a reply."""
    plies = play.plies if play.game.first_move_sends else play.plies[1:]
    return [ply for ply in plies if not play.game.outcome(ply.after)]


def why_refused(play, move):
    with pytest.raises(pg.IllegalMoveError) as caught:
        play.game.apply_move(play.state, move)
    return caught.value.reason


@given(cut_short(ox_plays()))
def test_the_centre_of_the_cube_does_not_exist(play):
    assert play.state.mark_at("M5") is None
    assert "M5" not in play.game.legal_moves(play.state)
    with pytest.raises(pg.IllegalMoveError):
        play.game.apply_move(play.state, "M5")


@given(ox_games, st.sampled_from(CELLS))
def test_the_first_move_may_be_anywhere(game, cell):
    assert cell in game.legal_moves(game.initial_state())
    assert Play(game, [cell]).state.mark_at(cell) == "X"


@given(st.sampled_from(CELLS))
def test_the_first_move_sends_the_reply_like_any_other(cell):
    assert Play(pg.OXLayers(), [cell]).state.next_layer == layer_picked_by(cell)


@given(st.sampled_from(CELLS))
def test_the_reply_is_free_if_the_first_move_does_not_send(cell):
    play = Play(pg.OXLayers(first_move_sends=False), [cell])
    assert play.state.next_layer is None
    assert play.game.legal_moves(play.state) == tuple(c for c in CELLS if c != cell)


@given(ox_plays())
def test_the_row_picks_the_layer(play):
    for _, move, state in sending_plies(play):
        layer = layer_picked_by(move)
        if there := free_cells(state, layer):
            assert state.next_layer == layer
            assert play.game.legal_moves(state) == there


@given(cut_short(ox_plays()))
def test_a_move_in_another_layer_or_in_a_taken_cell_is_refused(play):
    layer = play.model.required_layer()
    for cell in [] if play.outcome else CELLS:
        if layer not in (None, cell[0]):
            assert why_refused(play, cell) == "wrong-layer"
        elif cell in play.moves:
            assert why_refused(play, cell) == "cell-taken"


@given(ox_plays_past_a_full_layer())
def test_a_player_sent_to_a_full_layer_may_play_in_any_free_cell(play):
    for _, move, state in sending_plies(play):
        if not free_cells(state, layer_picked_by(move)):
            assert state.next_layer is None
            assert play.game.legal_moves(state) == free_cells(state)


@given(ox_plays())
def test_three_in_a_straight_line_win_within_a_layer_or_through_all_three(play):
    held = {"X": set(), "O": set()}
    for before, move, after in play.plies:
        held[before.turn].add(move)
        lines = set(filter(held[before.turn].issuperset, STRAIGHT_LINES))
        assert set(after.winning_lines) == lines
        outcome = play.game.outcome(after)
        assert (outcome and outcome.winner) == (before.turn if lines else None)


@given(st.sampled_from([line for line in STRAIGHT_LINES if "M5" in line]))
def test_a_line_through_the_centre_does_not_count(line):
    first, _, last = line
    # O is free to pick a reply that sends X to the line's other end.
    replies = [c for c in CELLS if c not in line and layer_picked_by(c) == last[0]]
    play = Play(pg.OXLayers(first_move_sends=False), [first, replies[0], last])
    assert (play.outcome, play.state.winning_lines) == (None, ())


@given(ox_plays(finished=True))
def test_a_game_is_never_drawn(play):
    assert play.state.winning_lines
    assert play.outcome.winner is play.plies[-1].before.turn


@given(cut_short(ox_plays()))
def test_the_symmetries_mirror_the_columns_and_flip_rows_with_layers(play):
    names = {point: cell for cell, point in POINTS.items()}

    def image(cell, flips, mirrors):
        layer, row, column = POINTS[cell]
        layer, row = (2 - layer, 2 - row) if flips else (layer, row)
        return names[layer, row, 2 - column if mirrors else column]

    symmetries = play.game.symmetries(play.state)
    for ways in itertools.product([False, True], repeat=2):
        moves = {cell: image(cell, *ways) for cell in CELLS}
        assert (Play(play.game, map(moves.get, play.moves)).state, moves) in symmetries


def assert_agrees_with_the_model(play):
    for state, model in play.beside_the_model():
        assert_agrees(play.game, state, model)
        assert all(state.mark_at(cell) == model.marks.get(cell) for cell in CUBE)


@given(ox_plays())
def test_every_position_agrees_with_the_slow_model(play):
    assert_agrees_with_the_model(play)


# A fixed opening can't shrink, so these plays are kept out of the test above.
@given(ox_plays_past_a_full_layer())
def test_positions_with_a_full_layer_agree_with_the_slow_model(play):
    assert_agrees_with_the_model(play)
