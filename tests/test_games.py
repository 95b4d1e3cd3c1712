"""What holds for all three games, under every option."""

import itertools
import sys
from concurrent.futures import ThreadPoolExecutor

import attrs
import pytest

import pencilgames as pg
from pencilgames.testing import check_game
from tests.support.games import (
    BUILT_IN,
    EVERY_OPTION,
    PUZZLE,
    after,
    game_id,
    random_plies,
)
from tests.support.processes import python


@pytest.mark.parametrize("game", EVERY_OPTION, ids=game_id)
def test_every_promise_is_kept(game):
    check_game(game, games=8)


@pytest.mark.parametrize("game", BUILT_IN, ids=game_id)
@pytest.mark.parametrize("move", [None, 5, b"5", ["5"], {}])
def test_a_move_must_be_a_string(game, move):
    with pytest.raises(pg.IllegalMoveError) as caught:
        game.apply_move(game.initial_state(), move)
    assert (caught.value.reason, caught.value.move) == ("not-a-string", move)


@pytest.mark.parametrize("game", BUILT_IN, ids=game_id)
def test_positions_have_a_length_limit(game):
    with pytest.raises(pg.NotationError, match="longer than 1000"):
        game.parse_state(game.format_state(game.initial_state()) + " " * 1000)


@pytest.mark.parametrize(("game", "other"), list(itertools.permutations(BUILT_IN, 2)))
def test_a_game_refuses_another_games_state(game, other):
    state = other.initial_state()
    for name in (
        *("current_player", "legal_moves", "outcome", "format_state"),
        *("evaluate", "observe", "symmetries"),
    ):
        with pytest.raises(pg.ArgumentError, match=r"expected a .* state"):
            getattr(game, name)(state)
    with pytest.raises(pg.ArgumentError):
        game.apply_move(state, game.all_moves()[0])


@pytest.mark.parametrize("game", BUILT_IN, ids=game_id)
def test_states_and_games_are_frozen(game):
    state = game.apply_move(game.initial_state(), game.all_moves()[0])
    for field in attrs.fields(type(state)):
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(state, field.name, 0)
    with pytest.raises(AttributeError):
        game.lapping = False


@pytest.mark.parametrize(
    ("game", "one", "another"),
    [
        (pg.TicTacToe(), "1 5 9", "9 5 1"),
        (pg.OXLayers(), "T1 T2 T3", "T3 T2 T1"),
        (
            pg.Pigpen(lexicon=["AAAAAAAAAB", "CCCCCCCCCD", "EEEEEEEEEF"]),
            "AAAAAAAAAB CCCCCCCCCD EEEEEEEEEF",
            "EEEEEEEEEF CCCCCCCCCD AAAAAAAAAB",
        ),
    ],
)
def test_equal_positions_are_equal_however_reached(game, one, another):
    assert after(game, one) in {after(game, another)}


def test_a_state_pickled_in_one_process_is_found_in_a_dict_in_another(tmp_path):
    prelude = f"""
import pickle, pathlib, pencilgames as pg
from pencilgames.records import Record
def after(game, moves): return Record(game, moves.split()).state
path = pathlib.Path({str(tmp_path / "states")!r})
states = [
    after(pg.TicTacToe(), "5"), after(pg.OXLayers(), "T5"),
    after(pg.Pigpen(), {PUZZLE!r}), after(pg.Pigpen(lexicon=["bad", "egg"]), "BAD"),
]
"""
    write = "set(states); path.write_bytes(pickle.dumps(states))"
    read = (
        "at = dict(zip(states, 'abcd'));"
        "print(*map(at.get, pickle.loads(path.read_bytes())))"
    )
    python("-c", prelude + write, env={"PYTHONHASHSEED": "1"})
    assert python("-c", prelude + read, env={"PYTHONHASHSEED": "2"}) == "a b c d\n"


def test_threads_can_share_a_game_from_its_first_use():
    words = list(pg.Pigpen().lexicon)

    def moves(game, seed):
        return [(move, game.evaluate(s)) for s, move, _ in random_plies(game, seed)]

    expected = [moves(pg.Pigpen(), seed) for seed in range(40)]
    shared, interval = pg.Pigpen(lexicon=words), sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(moves, [shared] * 40, range(40))) == expected
    finally:
        sys.setswitchinterval(interval)
