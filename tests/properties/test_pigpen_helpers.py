"""Pigpen's sequence of legal moves, `trace` and `reconstruct`."""

import itertools
import operator
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames import pigpen
from pencilgames.pigpen import reconstruct
from pencilgames.records import Record
from tests.properties.plays import Play
from tests.properties.strategies import (
    cut_short,
    made_up_lexicons,
    pigpen_plays,
    played_on,
)


def positions(game):
    return cut_short(played_on(st.just(Play(game))))


@given(positions(pg.Pigpen(passing="free")))
def test_legal_moves_behave_as_their_tuple(play):
    moves = pigpen.legal_moves(play.state)
    listed = tuple(moves)
    assert (moves, listed) == (listed, moves)
    assert (hash(moves), repr(moves)) == (hash(listed), repr(listed))
    assert [moves[n] for n in range(-len(moves), len(moves))] == [*listed, *listed]
    assert (moves[1:9:2], tuple(reversed(moves))) == (listed[1:9:2], listed[::-1])
    assert [moves.index(move) for move in listed[:20]] == list(range(len(listed[:20])))
    assert ("BAD" in moves) == ("BAD" in listed)
    assert None not in moves
    assert pickle.loads(pickle.dumps(moves)) == listed
    with pytest.raises(IndexError):
        moves[len(moves)]


@given(positions(pg.Pigpen(passing="free")), positions(pg.Pigpen(lexicon="common")))
def test_legal_moves_take_every_operator_of_a_tuple(play, other_play):
    moves, others = pigpen.legal_moves(play.state), pigpen.legal_moves(other_play.state)
    plain = tuple(moves)
    for other in (others, tuple(others), plain, plain[:-1], ("X",), ()):
        for name in ("add", "eq", "ne", "lt", "le", "gt", "ge"):
            apply = getattr(operator, name)
            assert apply(moves, other) == apply(plain, tuple(other))
            assert apply(other, moves) == apply(tuple(other), plain)
    assert moves * 2 == 2 * moves == plain * 2
    for move in (*play.game.all_moves(), "", "A", "ZZ", "bad", "-", None, 1, ["AA"]):
        assert (move in moves) == (move in plain)
    for apply in (operator.add, operator.lt):
        for pair in ((moves, []), ([], moves)):
            with pytest.raises(TypeError):
                apply(*pair)


@given(pigpen_plays())
def test_a_trace_agrees_with_the_rules(play):
    words = list(play.game.lexicon)[:: 1 + len(play.game.lexicon) // 25]
    for (state, _, _), word in itertools.product(play.plies[::-3], words):
        path = pigpen.trace(state, word.lower())
        if word in pigpen.legal_moves(state):
            assert path == pigpen.Trace(pigpen.placements(state, word), None, None)
            continue
        with pytest.raises(pg.IllegalMoveError) as caught:
            pigpen.placements(state, word)
        assert path.reason == caught.value.reason
        if path.blocked:
            grid, letter = path.blocked
            assert f"needs {letter} in grid {grid}" in str(caught.value)


@given(made_up_lexicons, st.data())
def test_reconstruct_finds_the_games_that_trying_everything_finds(words, data):
    game = pg.Pigpen(lexicon=words[:6])
    turn = st.none() | st.sets(st.sampled_from(words[:6]), min_size=1)
    turns = data.draw(st.lists(turn, max_size=3))
    lengths = [len(data.draw(st.sampled_from(words[:6]))) for _ in turns]
    expected = []
    for moves in itertools.product(*(sorted(each or game.lexicon) for each in turns)):
        try:
            expected.append(Record(game, moves).moves)
        except pg.IllegalMoveError:
            continue
    assert list(reconstruct(game, turns)) == expected
    fitting = [
        moves for moves in expected if sorted(map(len, moves)) == sorted(lengths)
    ]
    assert list(reconstruct(game, turns, lengths)) == fitting
