"""What holds in all three games, under every option."""

import contextlib
import copy
import pickle
import unicodedata
from xml.etree import ElementTree

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import pencilgames as pg
from tests.properties.plays import Play
from tests.properties.strategies import MOST_PLIES, any_plays, cut_short, played_on

positions = cut_short(any_plays())


@given(any_plays())
def test_x_moves_first_and_the_players_take_turns(play):
    assert play.states[0].turn is pg.Player.X
    for before, _, after in play.plies:
        assert after.turn is before.turn.opponent
        assert play.game.current_player(after) is after.turn


@given(any_plays(finished=True))
def test_every_game_ends(play):
    assert len(play.moves) < MOST_PLIES
    assert play.outcome


@given(any_plays())
def test_marks_never_move_or_vanish(play):
    for before, _, after in play.plies:
        old, new = (play.game.format_state(s).split()[0] for s in (before, after))
        assert {(a, b) for a, b in zip(old, new) if a != b} <= {(".", before.turn)}


@given(positions)
def test_apply_move_takes_exactly_the_legal_moves_and_changes_nothing(play):
    game, state = play.game, play.state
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


@given(positions)
def test_a_state_survives_text_pickling_and_copying(play):
    game, state = play.game, play.state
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


@given(positions, st.text() | st.text("ABCDEFGHITM0159- ", max_size=5))
@example(Play(pg.OXLayers()), " t5\n")
@example(Play(pg.TicTacToe()), "\xa0\u200d\u202e\x1b")
def test_arbitrary_text_raises_only_our_errors(play, text):
    game, state = play.game, play.state
    try:
        game.apply_move(state, text)
    except pg.IllegalMoveError as error:
        # Names need every kind of space and the two joiners, so those are kept.
        others = {char for char in str(error) if unicodedata.category(char) != "Zs"}
        assert all(map(str.isprintable, others - {"\u200c", "\u200d"}))
    else:
        assert text.strip().upper() in game.legal_moves(state)
    for parse in (game.parse_move, game.parse_state):
        with contextlib.suppress(pg.NotationError):
            parse(text)


@given(positions, st.data())
def test_an_edited_position_is_refused_or_plays_on(play, data):
    game, state = play.game, play.state
    chars = list(game.format_state(state))
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(chars) - 1))
        chars[at] = data.draw(st.sampled_from("XO.XO.#/- 129T"))
    with contextlib.suppress(pg.NotationError):
        edited = game.parse_state("".join(chars))
        assert game.format_state(edited).split() == "".join(chars).split()
        assert bool(game.legal_moves(edited)) == (game.outcome(edited) is None)


@given(positions, st.data())
def test_a_symmetry_commutes_with_apply_move(play, data):
    game, state = play.game, play.state
    images = game.symmetries(state)
    assert len(images) == {"tictactoe": 8, "ox-layers": 4, "pigpen": 1}[game.name]
    assert len({tuple(moves.values()) for _, moves in images}) == len(images)
    if legal := game.legal_moves(state):
        move = data.draw(st.sampled_from(legal))
        moved = game.symmetries(game.apply_move(state, move))
        for (image, moves), (moved_image, _) in zip(images, moved):
            assert game.apply_move(image, moves[move]) == moved_image


@given(any_plays(), st.data())
def test_different_positions_are_observed_differently(play, data):
    # Games that branch from this one have positions that are nearly the same.
    branches = data.draw(st.lists(played_on(cut_short(st.just(play))), max_size=4))
    seen = {}
    for each in [play, *branches]:
        for state in each.states:
            assert seen.setdefault(play.game.observe(state), state) == state


@given(positions)
def test_boards_are_ascii_and_pictures_are_svg(play):
    game, state = play.game, play.state
    text = str(state)
    assert text.isascii()
    assert max(map(len, text.splitlines())) < 80
    assert state._repr_svg_() == state.to_svg()
    picture = ElementTree.fromstring(state.to_svg())
    circles = picture.findall(".//{http://www.w3.org/2000/svg}circle")
    assert len(circles) == game.format_state(state).split()[0].count("O")
