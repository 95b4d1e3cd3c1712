from hypothesis import given
from hypothesis import strategies as st

from pencilgames.arena import tournament
from tests.arena.test_field import FIELD, GAME, WHOLE


@given(st.lists(st.sampled_from(WHOLE.records)))
def test_resuming_plays_only_the_missing_games(earlier):
    seen, seed = [], None if earlier else 3
    assert (
        tournament(GAME, FIELD, games=5, seed=seed, resume=earlier, on_game=seen.append)
        == WHOLE
    )
    assert seen == [record for record in WHOLE.records if record not in earlier]
