import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames.records import Record
from tests.records.test_format import GOOD
from tests.support.games import PUZZLE, any_games, random_plies, seeds


@given(any_games, seeds, st.tuples(st.text(), st.text()), st.data())
def test_records_round_trip(game, seed, players, data):
    plies = list(random_plies(game, seed))
    plies = plies[data.draw(st.integers(0, len(plies))) :]
    plies = plies[: data.draw(st.integers(0, 50))]
    record = Record(
        game,
        [move for _, move, _ in plies],
        start=plies[0][0] if plies else None,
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
