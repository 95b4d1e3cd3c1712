import pytest

import pencilgames as pg
from pencilgames.arena import play
from pencilgames.bots import RandomBot
from tests.support import bots
from tests.support.games import Encore, Nim
from tests.support.processes import python


def test_a_seed_gives_one_game_under_any_hash_seed():
    script = """
import pencilgames as pg
from pencilgames.arena import play
from pencilgames.bots import AlphaBetaBot, MCTSBot, RandomBot
for game in pg.Pigpen(), pg.OXLayers():
    print(play(game, RandomBot(vocabulary=None), RandomBot(), seed=1).to_json())
    print(play(game, MCTSBot(simulations=20), AlphaBetaBot(depth=2), seed=1).to_json())
"""
    first, second = (python("-c", script, env={"PYTHONHASHSEED": n}) for n in "12")
    assert first == second


def test_a_drawn_seed_is_kept_and_replays_the_game():
    record = play(pg.Pigpen(), RandomBot(), RandomBot())
    assert play(pg.Pigpen(), RandomBot(), RandomBot(), seed=record.seed) == record
    assert record.players == ("RandomBot()", "RandomBot()")


def test_each_seat_has_its_own_generator():
    def greedy(game, state, rng):
        rng.random()
        return bots.first(game, state, rng)

    one, another = (
        play(pg.Pigpen(), x, RandomBot(), seed=3) for x in (bots.first, greedy)
    )
    assert one.moves == another.moves


def test_turns_need_not_alternate():
    record = play(Encore(7), lambda *_: "2" if _[1][0] > 1 else "1", bots.raises)
    assert record.moves == ("2", "2", "2", "1")
    assert record.outcome.winner == "X"


def test_a_start_an_opening_and_loose_spelling():
    game = pg.OXLayers()
    start = game.apply_move(game.initial_state(), "T5")

    def sloppy(game, state, rng):
        return f" {bots.first(game, state, rng).lower()} "

    record = play(game, sloppy, sloppy, start=start, opening=["m9"], players=["a", "b"])
    assert record.start == start
    assert record.moves[:3] == ("M9", "B1", "T1")


@pytest.mark.parametrize(
    ("bot", "error", "reason"),
    [
        (bots.raises, RuntimeError, "error"),
        (bots.exits, SystemExit, "error"),
        (bots.misuses_the_game, pg.ArgumentError, "error"),
        (bots.cheats, pg.IllegalMoveError, "illegal-move"),
        (bots.returns_nothing, pg.IllegalMoveError, "illegal-move"),
    ],
)
def test_a_bots_error_is_raised_unless_it_forfeits(bot, error, reason):
    with pytest.raises(error):
        play(pg.TicTacToe(), bots.first, bot)
    record = play(pg.TicTacToe(), bots.first, bot, on_error="forfeit")
    assert record.moves == ("1",)
    assert record.outcome == pg.Outcome("X", reason=reason)
    assert error.__name__ in record.forfeited.error


def test_a_subclass_of_str_is_taken_for_its_text():
    class Odd(str):
        def __hash__(self):
            raise RuntimeError

    record = play(pg.TicTacToe(), lambda *args: Odd(bots.first(*args)), bots.last)
    assert record.moves == tuple("19283")
    assert {*map(type, record.moves)} == {str}


def test_ctrl_c_is_never_a_forfeit():
    with pytest.raises(KeyboardInterrupt):
        play(Nim(), bots.interrupts, bots.first, on_error="forfeit")


@pytest.mark.parametrize(
    ("bot", "message"), [(RandomBot, r"RandomBot\(\)"), ("a", "callable")]
)
def test_what_is_no_bot(bot, message):
    with pytest.raises(pg.ArgumentError, match=message):
        play(Nim(), bots.first, bot)
