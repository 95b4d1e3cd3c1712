import json
import sys
from pathlib import Path

import pytest

import pencilgames as pg
from pencilgames.records import Record, read_records
from tests.support.games import PUZZLE, Encore, FullEncore, Nim

GOOD = json.loads(Record(pg.Pigpen(), PUZZLE.split()).to_json())


def test_a_version_1_file_opens_whole():
    tictactoe = pg.TicTacToe()
    assert list(read_records(Path(__file__).with_name("version-1.jsonl"))) == [
        Record(
            pg.Pigpen(scoring="advanced"),
            PUZZLE.split(),
            players=("Ann", 'Zoë "Z"'),
            seed=7,
        ),
        Record(
            pg.Pigpen(lexicon=["bad", "egg"], passing="free", lapping=False),
            ["BAD", "--"],
        ),
        Record(pg.OXLayers(first_move_sends=False), ["T5", "B1"]).forfeit(
            "X", reason="error", error="Traceback\nValueError: no"
        ),
        Record(tictactoe, list("84697"), start=tictactoe.parse_state("XOX.O.... X")),
        Record(pg.Pigpen(lexicon="common"), ["BAD"]),
    ]


@pytest.mark.parametrize("name", ["version-1-tournament", "version-1-rounds"])
def test_a_stored_tournament_opens_whole(name):
    path = Path(__file__).with_name(f"{name}.jsonl")
    lines = path.read_text().splitlines()
    assert [record.to_json() for record in read_records(path)] == lines


@pytest.mark.parametrize(
    ("record", "others"),
    [
        (Record(Nim(), ["1", "2"]), [Encore(), pg.TicTacToe()]),
        (Record(FullEncore(), ["1"], start=(5, pg.Player.O)), [FullEncore(11), Nim()]),
    ],
)
def test_a_users_game_is_read_with_that_game_alone(record, others):
    text = record.to_json()
    assert Record.from_json(text, game=record.game) == record
    with pytest.raises(pg.NotationError, match="read it with game="):
        Record.from_json(text)
    for other in others:
        with pytest.raises(pg.NotationError, match=r"record is of|differs in 'sticks'"):
            Record.from_json(text, game=other)


def test_a_lexicon_matches_by_its_words_and_not_its_name():
    text = Record(pg.Pigpen(lexicon="common"), ["BAD"]).to_json()
    same = pg.Pigpen(lexicon=list(pg.pigpen.Lexicon.bundled("common")))
    assert Record.from_json(text, game=same).moves == ("BAD",)
    with pytest.raises(pg.NotationError, match="differs in 'lexicon'"):
        Record.from_json(text, game=pg.Pigpen())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 3}, "format 3, which is newer"),
        ({"format": 0}, "no record format 0"),
        ({"format": True}, "'format' must be a whole number"),
        ({"game": "this"}, "not a built-in game"),
        ({"options": {"lexicon": "words.txt"}}, "'standard', 'common'"),
        ({"options": {"colour": 1}}, "no option 'colour'"),
        ({"start": "X"}, "position: expected 5"),
        ({"players": {"X": "a"}}, "'O' is missing"),
        ({"moves": "BAD"}, "'moves' must be a list"),
        ({"moves": [1]}, "must be a string"),
        ({"moves": ["BEIGE", "EDGE"]}, "move 2: EDGE needs"),
        ({"moves": ["BEIGE"]}, "an unfinished game"),
        ({"result": None}, "not what the moves give: X wins 5-4"),
        ({"result": {"winner": "O", "scores": [5, 4]}}, "not what the moves give"),
        ({"result": {"winner": "X", "scores": [6, 3]}}, "not what the moves give"),
        ({"forfeit": {"player": "O", "reason": "", "error": ""}}, "nobody can forfeit"),
    ],
)
def test_damage_is_named(change, message):
    with pytest.raises(pg.NotationError, match=message):
        Record.from_json(json.dumps(GOOD | change))
    assert "this" not in sys.modules


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not JSON"),
        ("[]", "must be a JSON object"),
        ("{}", "'format' is missing"),
        ("[" * 100_000, "nested deeper"),
        ('{"a":' * 33 + "1" + "}" * 33, "nested deeper"),
        ('{"format":' + "9" * 5000 + "}", "not readable"),
        (b"\xff{}", "not UTF-8"),
        (None, "JSON text"),
    ],
    ids=range(8),
)
def test_what_is_no_record(text, message):
    with pytest.raises(pg.NotationError, match=message):
        Record.from_json(text)
