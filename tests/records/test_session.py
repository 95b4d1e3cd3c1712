"""A record as the session of an application."""

import json
import pickle
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.arena import TournamentResult
from pencilgames.records import Record, read_records
from tests.support.games import PUZZLE, Encore, Nim

BEGUN = Record(pg.OXLayers(), ["T5", "M1"], players=("Ann", "Bo"))
DRAWN = BEGUN.agree_draw()


def test_typed_text_is_read_by_the_game():
    assert Record(pg.Pigpen()).apply_text("1. façade").moves == ("FACADE",)
    assert Record(Nim()).apply_text("2").moves == ("2",)
    with pytest.raises(pg.NotationError):
        BEGUN.apply_text("hello")
    with pytest.raises(pg.IllegalMoveError, match="wrong layer"):
        BEGUN.apply_text("b 1")


@pytest.mark.parametrize(
    ("record", "player", "left"),
    [
        (BEGUN, "X", ""),
        (BEGUN, "O", "T5"),
        (DRAWN, "O", "T5"),
        (BEGUN.forfeit("X"), "X", ""),
        (Record(pg.TicTacToe(), list("14253")), "X", "1 4 2 5"),
        (Record(Encore(), ["1", "2", "2", "1"]), "X", ""),
        (Record(Encore(), ["1", "2", "2", "1"]), "O", "1 2 2"),
    ],
)
def test_undo_goes_back_to_before_a_players_last_move(record, player, left):
    expected = Record(record.game, left.split(), players=record.players)
    assert record.undo(player=player) == expected


@pytest.mark.parametrize("player", ["O", "Z"])
def test_undo_needs_a_player_who_has_moved(player):
    with pytest.raises(pg.ArgumentError):
        BEGUN.undo().forfeit("O").undo(player=player)


def test_an_agreed_draw_ends_the_game_until_it_is_taken_back():
    assert DRAWN.outcome == pg.Outcome(None, reason="agreement")
    assert DRAWN != BEGUN
    assert DRAWN.undo() == BEGUN
    assert DRAWN.forfeited is None
    assert pickle.loads(pickle.dumps(DRAWN)) == DRAWN
    assert DRAWN.diagram().caption == "Draw, by agreement."
    assert TournamentResult([DRAWN]).standing("Ann").draws == 1
    with pytest.raises(pg.IllegalMoveError, match="over"):
        DRAWN.apply_move("T1")
    for end_again in (
        DRAWN.agree_draw,
        lambda: DRAWN.forfeit("X"),
        BEGUN.forfeit("X").agree_draw,
    ):
        with pytest.raises(pg.ArgumentError, match="over"):
            end_again()


def test_only_an_agreed_draw_is_written_as_format_2():
    path = Path(__file__).with_name("version-2.jsonl")
    tagged = DRAWN.with_tags({"event": "Week 4"})
    assert list(read_records(path)) == [tagged]
    assert tagged.to_json() == path.read_text().strip()
    for other in (DRAWN.undo(), BEGUN.forfeit("X", reason="agreement")):
        assert other.to_dict()["format"] == 1


@pytest.mark.parametrize(
    "changes",
    [
        {"format": 1},
        {"agreed_draw": "yes"},
        {"agreed_draw": False},
        {"result": None},
        {"moves": ["T1", "T4", "M1", "T7", "B1"]},
        {"forfeit": {"player": "X", "reason": "", "error": ""}},
        {"tags": {"a": object()}},
    ],
    ids=lambda changes: next(iter(changes)),
)
def test_a_draw_that_contradicts_its_record_is_refused(changes):
    with pytest.raises(pg.NotationError):
        Record.from_dict(DRAWN.to_dict() | changes)


def test_tags_are_added_to():
    record = BEGUN.with_tags({"a": "1", "b": "2"}).with_tags({"b": "3"})
    assert (dict(record.tags), dict(BEGUN.tags)) == ({"a": "1", "b": "3"}, {})
    with pytest.raises(pg.ArgumentError):
        record.with_tags({"a": 1})


def test_records_and_outcomes_as_plain_values():
    record = Record(pg.Pigpen(), PUZZLE.split())
    assert record.to_dict() == json.loads(record.to_json())
    assert Record.from_dict(record.to_dict()) == record
    assert Record.from_dict(Record(Nim()).to_dict(), Nim()) == Record(Nim())
    data = record.outcome.to_dict()
    assert data == {"winner": "X", "reason": "all-retired", "scores": [5, 4]}
    assert type(data["winner"]) is str
    with pytest.raises(pg.NotationError, match="JSON object"):
        Record.from_dict(record.to_json())


def test_other_peoples_fields_last_through_every_change():
    theirs = {"clock": [1, {"a": None}], "seconds": "long", "tags": {"board": 3}}
    data = BEGUN.to_dict() | theirs
    data["players"]["referee"] = "Cy"
    record = Record.from_dict(data)
    assert (record.to_dict(), record.tags, record) == (data, {}, BEGUN)
    record = pickle.loads(pickle.dumps(record.apply_move("T1").agree_draw()))
    record = record.undo().forfeit("O").undo(player="X").with_tags({"a": "b"})
    assert record.to_dict() == data | {"tags": {"board": 3, "a": "b"}}
    record.to_dict()["clock"].clear()
    assert record.to_dict()["clock"] == theirs["clock"]


@pytest.mark.parametrize("opening", [{}, {"opening_plies": 1}])
def test_undo_takes_back_the_times_too(opening):
    played = Record(pg.TicTacToe(), list("1234")).forfeit("X", reason="timeout")
    times = {"seconds": [[3, 5], [2, 4]]}
    record = Record.from_dict(played.to_dict() | times | opening)
    assert record.undo().seconds == ((3,), (2, 4))
    assert record.undo().apply_move("5").undo().seconds == ((3,), (2, 4))
    assert record.undo(player="X").seconds == ((), (2,))
    assert record.undo(player="X").undo(player="X").seconds == ((), ())


def test_infinity_is_never_written_but_still_opens():
    class Unlimited(Nim):
        @property
        def options(self):
            return {"limit": float("inf")}

    with pytest.raises(pg.ArgumentError, match="infinity"):
        Record(Unlimited()).to_json()
    stored = Record(Nim(), ["1"]).to_dict() | {"game": "Unlimited"}
    text = json.dumps(stored | {"options": Unlimited().options})
    assert Record.from_json(text, game=Unlimited()).moves == ("1",)
