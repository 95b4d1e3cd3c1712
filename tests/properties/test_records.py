"""Saving a game as JSON, and reading it back."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames.records import Record
from tests.properties.strategies import any_plays, cut_short
from tests.records.test_format import GOOD
from tests.support.games import PUZZLE


@given(
    play=any_plays() | cut_short(any_plays()),
    players=st.tuples(st.text(), st.text()),
    seed=st.none() | st.integers(0, 2**32),
    data=st.data(),
)
def test_a_record_reads_back_from_one_line_of_ascii(play, players, seed, data):
    game = play.game
    skipped = data.draw(st.integers(0, len(play.moves)), label="skipped")
    record = Record(
        game,
        play.moves[skipped:],
        start=play.states[skipped],
        players=players,
        seed=seed,
    )
    if not record.outcome and data.draw(st.booleans()):
        record = record.forfeit("O", reason=players[0], error=players[1] + "[" * 99)
    text = record.to_json()
    assert text.isascii()
    assert text.isprintable()
    assert (
        Record.from_json(text) == Record.from_json(text.encode(), game=game) == record
    )


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: (
        st.lists(inner)
        | st.dictionaries(st.sampled_from([*GOOD["options"], "X", "O"]), inner)
    ),
    max_leaves=5,
)


@pytest.mark.parametrize("key", GOOD)
@given(value=json_values)
def test_any_value_in_any_field_reads_or_raises_our_error(key, value):
    try:
        record = Record.from_json(json.dumps(GOOD | {key: value}))
    except pg.NotationError:
        return
    assert record.moves == tuple(PUZZLE.split())
