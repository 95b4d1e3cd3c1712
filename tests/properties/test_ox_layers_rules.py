from hypothesis import given

from tests.support.games import ox_games, random_plies, seeds
from tests.support.models import LayersModel, follow


@given(ox_games, seeds)
def test_against_the_model(game, seed):
    model = LayersModel(game.first_move_sends)
    for state in follow(game, model, random_plies(game, seed)):
        assert state.mark_at("M5") is None
        assert all(state.mark_at(c) == model.marks.get(c) for c in game.all_moves())


@given(ox_games, seeds)
def test_the_row_picks_the_layer(game, seed):
    for ply, (_, move, state) in enumerate(random_plies(game, seed)):
        layer = "TMB"[(int(move[1]) - 1) // 3]
        free = [c for c in game.all_moves() if not state.mark_at(c)]
        there = [cell for cell in free if cell[0] == layer]
        is_sent = there and (ply or game.first_move_sends)
        if not game.outcome(state):
            assert list(game.legal_moves(state)) == (there if is_sent else free)
            assert state.next_layer == (layer if is_sent else None)
