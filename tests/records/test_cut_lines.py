"""Only a line that ends early is cut short, since such a line may be deleted."""

import json

import pytest

import pencilgames as pg
from pencilgames.arena import tournament
from pencilgames.bots import RandomBot
from pencilgames.cli._saving.editing import without_cut_line
from pencilgames.records import Record

GAME = pg.OXLayers()
BOTS = {"a": RandomBot(), "b": RandomBot()}
PLAYED = tournament(pg.TicTacToe(), BOTS, games=1, seed=1).records[0].to_dict()
FORFEIT = {"player": "X", "reason": "error", "error": "KeyError: {'a': [1]}\n\"b\""}
RECORDS = {
    "unfinished": Record(GAME, ["T5"], players=('Zoë "}\\', "王\U0001f600")).to_dict(),
    "resigned": Record(pg.Pigpen(lexicon=["bad"])).forfeit("X").to_dict(),
    "tagged": Record(GAME).with_tags({"round": "3"}).to_dict(),
    "played": PLAYED,
    "everything": PLAYED
    | {"options": {"size": {"x": -1.5e-07, "y": [True, False, {}]}}, "forfeit": FORFEIT}
    | {"tags": {"round": "3"}, "digests": ["ab", ""], "seconds": [[0.25, 1e-05], []]},
}
FIRST_LINE = f"{Record(GAME).to_json()}\n"


def as_line(record, ensure_ascii=True):
    return json.dumps(record, separators=(",", ":"), ensure_ascii=ensure_ascii)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("ensure_ascii", [True, False])
@pytest.mark.parametrize("name", RECORDS)
def test_a_line_that_is_cut_at_any_byte_is_dropped(name, ensure_ascii, encoding):
    before = FIRST_LINE.encode(encoding)
    whole = (FIRST_LINE + as_line(RECORDS[name], ensure_ascii)).encode(encoding)
    for cut in range(len(before), len(whole)):
        assert without_cut_line(whole[:cut]) == before, whole[:cut]
    assert without_cut_line(whole) == whole


def with_one_typo(line):
    """Drop, add or change a character anywhere before the brace that ends a line."""
    for at in range(len(line) - 1):
        yield line[:at] + line[at + 1 :]
        for typed in '{}[]",:\\ 0e-.tx':
            yield line[:at] + typed + line[at:]
            yield line[:at] + typed + line[at + 1 :]
    for typed in '{["\\,:':
        yield line[:-1] + typed + line[-1]


@pytest.mark.parametrize("name", RECORDS)
def test_a_whole_line_with_a_typo_anywhere_is_kept(name):
    line = as_line(RECORDS[name])
    # Dropping one of two braces at the very end gives the same text as a cut does.
    for mistyped in set(with_one_typo(line)) - {line[:-1]}:
        data = (FIRST_LINE + mistyped).encode()
        assert without_cut_line(data) == data, mistyped


@pytest.mark.parametrize(
    "line",
    [
        b"a note",
        b"\xff",
        b'{"word":"ac',
        b'{"format":1,\xe9"game":"pi',
        b'{"format":1}{"format":',
        b'{"format":' + b"[" * 100_000,
        b'{"format":' + b"9" * 5000,
    ],
    ids=["note", "byte", "foreign", "latin", "two", "deep", "big"],
)
def test_a_line_that_we_could_not_have_written_is_kept(line):
    data = FIRST_LINE.encode() + line
    assert without_cut_line(data) == data


def test_halves_of_two_characters_are_not_taken_for_the_end_of_a_line():
    line = '{"format":1,"game":"\u0a15\u4e00'
    assert b"\n\0" in line.encode("utf-16-le")
    data = (FIRST_LINE + line).encode("utf-16-le")
    assert without_cut_line(data) == FIRST_LINE.encode("utf-16-le")
