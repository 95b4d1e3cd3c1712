"""What a state tells those who ask about it."""

import pytest

import pencilgames as pg
from pencilgames import pigpen
from tests.support.games import BUILT_IN, after, game_id, random_plies


@pytest.mark.parametrize(
    ("moves", "planes"),
    [
        ("1 6", ["100 000 000", "000 001 000", "111 111 111"]),
        ("1 6 8", ["000 001 000", "100 000 010", "000 000 000"]),
    ],
)
def test_tic_tac_toe_is_observed_from_the_movers_side(moves, planes):
    game = pg.TicTacToe()
    seen = game.observe(after(game, moves))
    assert [" ".join("".join(map(str, row)) for row in p) for p in seen] == planes


def test_the_lines_that_won_each_pigpen_grid():
    grids = ["XXXOO....", "XXO.O.O..", "XXXX..X..", "XOXXOOOXX", *["........."] * 5]
    state = pg.Pigpen().parse_state("/".join(grids) + " X 5 - 0")
    lines = [sorted(map("".join, state.lines_in(grid))) for grid in range(1, 6)]
    assert lines == [["ABC"], ["CEG"], ["ABC", "ADG"], [], []]


def test_the_ox_layers_board_shows_marks_free_cells_and_the_next_layer():
    assert str(after(pg.OXLayers(), "T7 B5")).splitlines()[:6] == [
        "+- T top -----+- M next ----+- B bottom --+",
        "|   1  2  3   |   1  2  3   |   1  2  3   |",
        "|   4  5  6   |   4  #  6   |   4  O  6   |",
        "|   X  8  9   |   7  8  9   |   7  8  9   |",
        "+-------------+-------------+-------------+",
        "X to move in layer M.",
    ]


def test_a_finished_tic_tac_toe_board_names_the_winner():
    assert str(after(pg.TicTacToe(), "1 4 2 5 3")).endswith("X wins.")


def test_a_search_among_legal_moves_ends_where_it_is_told():
    moves = pigpen.legal_moves(pg.Pigpen().initial_state())
    assert moves.index(moves[3], 1, 4) == 3
    with pytest.raises(ValueError, match="not in"):
        moves.index(moves[3], 1, 3)


@pytest.mark.parametrize("ask", [pigpen.scores, lambda s: pigpen.apply_move(s, "BAD")])
def test_pigpen_refuses_a_state_of_another_game(ask):
    with pytest.raises(pg.ArgumentError, match="Pigpen"):
        ask(pg.TicTacToe().initial_state())


@pytest.mark.parametrize("game", BUILT_IN, ids=game_id)
def test_grids_are_the_first_field_of_the_position(game):
    for state, _, _ in random_plies(game, 0):
        assert list(state.grids) == game.format_state(state).split()[0].split("/")
        assert {len(grid) for grid in state.grids} == {9}
