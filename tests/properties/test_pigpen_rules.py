import operator
import pickle

import pytest
from hypothesis import example, given, settings

import pencilgames as pg
from pencilgames import pigpen
from pencilgames.testing import states
from tests.pigpen.test_rules import GAME, THREE_LAPS
from tests.support.games import pigpen_games, random_plies, seeds
from tests.support.models import LETTERS, PigpenModel, follow


@given(pigpen_games, seeds)
@example(pg.Pigpen(lexicon=[THREE_LAPS, THREE_LAPS + "D"], scoring="advanced"), 0)
def test_against_the_model(game, seed):
    model = PigpenModel(game)
    for state in follow(game, model, random_plies(game, seed)):
        for scoring in ("basic", "advanced"):
            assert pigpen.scores(state, scoring) == model.scores(scoring)
        assert len(state.winning_lines) == len(model.lines_made)
        for number, grid in model.grids.items():
            assert state.owner(number) == model.main_grid().get(LETTERS[number - 1])
            assert (number not in state.active_grids) == bool(model.retired(grid))


def marks(state):
    cells = [(grid, letter) for grid in range(1, 10) for letter in LETTERS]
    return {cell for cell in cells if state.mark_at(*cell)}


@settings(max_examples=100)
@given(pigpen_games, seeds)
def test_a_retired_grid_never_receives_a_letter(game, seed):
    for before, move, _ in random_plies(game, seed):
        grids = PigpenModel(game).grids
        for grid, letter in marks(before):
            grids[grid][letter] = before.mark_at(grid, letter)
        for grid, letter in pigpen.placements(before, move):
            assert not PigpenModel.retired(grids[grid])
            grids[grid][letter] = before.turn


@given(pigpen_games, seeds)
def test_a_word_marks_its_own_letters_and_the_start_grid_is_active(game, seed):
    for before, move, state in random_plies(game, seed):
        placed = pigpen.placements(before, move)
        assert "".join(letter for _, letter in placed) == move.strip("-")
        assert sorted(marks(state) - marks(before)) == sorted(placed)
        assert state.next_grid in (state.active_grids or [None])


@given(states(pg.Pigpen(passing="free")))
def test_legal_moves_behave_as_their_tuple(state):
    moves = pigpen.legal_moves(state)
    listed = tuple(moves)
    assert (moves, listed) == (listed, moves)
    assert (hash(moves), repr(moves)) == (hash(listed), repr(listed))
    assert [moves[n] for n in range(-len(moves), len(moves))] == [*listed, *listed]
    assert (moves[1:9:2], tuple(reversed(moves))) == (listed[1:9:2], listed[::-1])
    assert [moves.index(move) for move in listed[:20]] == list(range(len(listed[:20])))
    assert ("BAD" in moves, None in moves) == ("BAD" in listed, False)
    assert pickle.loads(pickle.dumps(moves)) == listed
    with pytest.raises(IndexError):
        moves[len(moves)]


@given(states(pg.Pigpen(passing="free")), states(pg.Pigpen(lexicon="common")))
def test_legal_moves_take_every_operator_of_a_tuple(state, other_state):
    moves, others = pigpen.legal_moves(state), pigpen.legal_moves(other_state)
    plain = tuple(moves)
    for other in (others, tuple(others), plain, plain[:-1], ("X",), ()):
        for name in ("add", "eq", "ne", "lt", "le", "gt", "ge"):
            apply = getattr(operator, name)
            assert apply(moves, other) == apply(plain, tuple(other))
            assert apply(other, moves) == apply(tuple(other), plain)
    assert moves * 2 == 2 * moves == plain * 2
    for move in (*GAME.all_moves(), "", "A", "ZZ", "bad", "-", None, 1, ["AA"]):
        assert (move in moves) == (move in plain)
    for apply in (operator.add, operator.lt):
        for pair in ((moves, []), ([], moves)):
            with pytest.raises(TypeError):
                apply(*pair)
