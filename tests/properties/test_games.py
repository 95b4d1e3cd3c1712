import contextlib
import copy
import itertools
import pickle
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames.testing import states
from tests.support.games import any_games, random_plies, seeds

positions = any_games.flatmap(lambda game: st.tuples(st.just(game), states(game)))


@given(any_games, seeds)
def test_games_end_and_marks_never_move_or_vanish(game, seed):
    plies = list(itertools.islice(random_plies(game, seed), 100))
    assert len(plies) < 100
    for before, _, state in plies:
        old, new = (game.format_state(each).split()[0] for each in (before, state))
        changes = {(a, b) for a, b in zip(old, new) if a != b}
        assert changes <= {(".", before.turn)}
        assert state.turn is before.turn.opponent


@given(positions)
def test_positions_pickles_and_copies_round_trip(position):
    game, state = position
    text = game.format_state(state)
    for twin in (
        game.parse_state(text),
        game.parse_state(f"  {text.lower()}\n"),
        pickle.loads(pickle.dumps(state)),
        copy.copy(state),
        copy.deepcopy(state),
    ):
        assert twin in {state}
        assert game.legal_moves(twin) == game.legal_moves(state)
    assert text in repr(state)


@given(positions)
def test_apply_move_takes_exactly_the_legal_moves_and_changes_nothing(position):
    game, state = position
    legal, text = set(game.legal_moves(state)), game.format_state(state)
    for move in game.all_moves():
        typed = f" {move.lower()}\t"
        assert game.parse_move(typed) == move
        if move in legal:
            assert game.apply_move(state, typed) == game.apply_move(state, move)
        else:
            with pytest.raises(pg.IllegalMoveError) as caught:
                game.apply_move(state, move)
            assert (caught.value.reason == "game-over") == (not legal)
    assert game.format_state(state) == text


@given(positions, st.text() | st.text("ABCDEFGHITM0159- ", max_size=5))
def test_arbitrary_text_raises_only_our_errors(position, text):
    game, state = position
    try:
        game.apply_move(state, text)
    except pg.IllegalMoveError as error:
        message = str(error)
        assert message.isprintable()
    else:
        assert text.strip().upper() in game.legal_moves(state)
    for parse in (game.parse_move, game.parse_state):
        with contextlib.suppress(pg.NotationError):
            parse(text)


@given(positions, st.data())
def test_an_edited_position_is_refused_or_plays_on(position, data):
    game, state = position
    chars = list(game.format_state(state))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(chars) - 1))
        chars[at] = data.draw(st.sampled_from("XO.XO.#/- 129T"))
    with contextlib.suppress(pg.NotationError):
        edited = game.parse_state("".join(chars))
        assert game.format_state(edited).split() == "".join(chars).split()
        assert bool(game.legal_moves(edited)) == (game.outcome(edited) is None)


@given(positions, st.data())
def test_a_symmetry_commutes_with_apply_move(position, data):
    game, state = position
    images = game.symmetries(state)
    assert len(images) == {"tictactoe": 8, "ox-layers": 4, "pigpen": 1}[game.name]
    assert len({tuple(moves.values()) for _, moves in images}) == len(images)
    if legal := game.legal_moves(state):
        move = data.draw(st.sampled_from(legal))
        moved = game.symmetries(game.apply_move(state, move))
        for (image, moves), (moved_image, _) in zip(images, moved):
            assert game.apply_move(image, moves[move]) == moved_image


@given(any_games, seeds)
def test_different_positions_are_observed_differently(game, seed):
    seen = {}
    for number in range(5):
        for _, _, state in random_plies(game, seed + number):
            assert seen.setdefault(game.observe(state), state) == state


@given(positions)
def test_boards_are_ascii_and_pictures_are_svg(position):
    game, state = position
    text = str(state)
    assert text.isascii()
    assert max(map(len, text.splitlines())) < 80
    assert state._repr_svg_() == state.to_svg()
    picture = ElementTree.fromstring(state.to_svg())
    circles = picture.findall("{http://www.w3.org/2000/svg}circle")
    assert len(circles) == game.format_state(state).split()[0].count("O")
