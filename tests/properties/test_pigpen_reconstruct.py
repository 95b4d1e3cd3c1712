import itertools

from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames.pigpen import reconstruct
from pencilgames.records import Record
from tests.support.games import made_up_lexicons


@given(made_up_lexicons, st.data())
def test_against_trying_everything(words, data):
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
