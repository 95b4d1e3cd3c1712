import pickle

import attrs
import pytest

import pencilgames as pg
from pencilgames.records import Forfeit, Record
from tests.support.games import PUZZLE, Nim, after

GAME = pg.Pigpen()


def test_each_change_gives_a_new_record():
    record = Record(GAME, [" beige "], players=["Ann", "Bo"])
    longer = record.apply_move("defaced")
    assert (record.moves, longer.moves) == (("BEIGE",), ("BEIGE", "DEFACED"))
    assert longer.history() == (GAME.initial_state(), record.state, longer.state)
    assert longer.state == after(GAME, "BEIGE DEFACED")
    assert longer.undo() in {record}
    assert pickle.loads(pickle.dumps(longer)) == longer
    assert repr(longer) == "<Record 'Ann' v 'Bo', 2 moves, unfinished>"
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        record.moves = ()


def test_a_forfeit_ends_the_game_until_it_is_undone():
    record = Record(GAME, ["BEIGE"])
    resigned = record.forfeit(pg.Player.O, reason="resignation")
    assert (record.outcome, resigned.outcome) == (
        None,
        pg.Outcome("X", reason="resignation"),
    )
    assert resigned.forfeited == Forfeit("O", "resignation")
    assert resigned.undo() == record
    with pytest.raises(pg.IllegalMoveError, match="the game is over"):
        resigned.apply_move("BAD")


def test_an_illegal_move_is_numbered():
    with pytest.raises(pg.IllegalMoveError, match="move 2: EDGE needs E") as caught:
        Record(GAME, ["BEIGE", "edge"])
    assert (caught.value.move, caught.value.reason) == ("edge", "cell-taken")


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Record(GAME).undo(), "no move to undo"),
        (lambda: Record(GAME, PUZZLE.split()).forfeit("X"), "the game is over"),
        (lambda: Record(GAME).forfeit("Z"), "'X', 'O'"),
        (lambda: Record(GAME).forfeit("X", error=OSError()), "error must be a string"),
        (lambda: Record(pg.TicTacToe(), "159"), "list of moves"),
        (lambda: Record(pg.Pigpen), "expected a game"),
        (lambda: Record(GAME, players="XO"), "two names"),
        (lambda: Record(GAME, players={"X": "a", "O": "b"}), "two names"),
        (lambda: Record(GAME, seed="1"), "whole number"),
        (lambda: Record(GAME, start=pg.OXLayers().initial_state()), "Pigpen state"),
        (
            lambda: Record(
                pg.OXLayers(first_move_sends=False), start=pg.OXLayers().initial_state()
            ),
            "other rules",
        ),
        (lambda: Record(Nim(), start=(3, pg.Player.X)).to_json(), "needs format_state"),
    ],
)
def test_bad_arguments(attempt, message):
    with pytest.raises(pg.ArgumentError, match=message):
        attempt()
