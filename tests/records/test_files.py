import json
import os

import pytest

import pencilgames as pg
from pencilgames.records import Record, RecordError, read_records, write_records
from tests.support.processes import python

RECORDS = [
    Record(pg.TicTacToe(), ["5"], players=('a "b"\n\x1b[2J', "\u738b\u2028")),
    Record(pg.OXLayers(), ["T5", "M1"]),
    Record(pg.Pigpen(lexicon=["bad", "egg"]), ["BAD"]),
]
LINES = [record.to_json() for record in RECORDS]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "games.jsonl"
    write_records(path, RECORDS)
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("between", ["\n", "\r\n", "\r", " \t\n\n \n"])
def test_a_resaved_file_is_read_and_appended_to(path, encoding, between):
    path.write_bytes(between.join(LINES).encode(encoding))
    assert list(read_records(path)) == RECORDS
    write_records(path, RECORDS[:1], append=True)
    assert list(read_records(path)) == [*RECORDS, RECORDS[0]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_file_cut_anywhere_gives_every_whole_game_and_takes_more(path, encoding):
    data = path.read_text().encode(encoding)
    ends = [len("\n".join(LINES[: n + 1]).encode(encoding)) for n in range(3)]
    for cut in range(8, len(data), 7):
        path.write_bytes(data[:cut])
        whole = [record for record, end in zip(RECORDS, ends) if end <= cut]
        assert list(read_records(path, on_error="skip")) == whole
        write_records(path, RECORDS[:1], append=True)
        *kept, added = read_records(path, on_error="skip")
        assert (kept[: len(whole)], added) == (whole, RECORDS[0])


def test_damage_names_its_line_and_can_be_skipped(path):
    latin = LINES[1].replace('"O":"O"', '"O":"Zoë"')
    path.write_bytes("\n".join([LINES[0], "", "{", latin, LINES[2]]).encode("cp1252"))
    records = read_records(path)
    assert next(records) == RECORDS[0]
    with pytest.raises(RecordError, match="line 3: not JSON"):
        next(records)
    errors = []
    assert list(read_records(path, on_error=errors.append)) == RECORDS[::2]
    assert [error.line for error in errors] == [3, 4]
    assert str(errors[1]) == "line 4: not UTF-8 or UTF-16 text"
    with pytest.raises(pg.ArgumentError, match="'raise', 'skip'"):
        read_records(path, on_error="ignore")


def test_a_line_over_the_limit_is_refused_and_never_written(path, monkeypatch):
    monkeypatch.setattr("pencilgames.records._format.MAX_LENGTH", 300)
    path.write_text(f"{' ' * 5000}{LINES[1]}\n{LINES[1]}\n")
    errors = []
    assert list(read_records(path, on_error=errors.append)) == [RECORDS[1]]
    assert list(map(str, errors)) == ["line 1: longer than the limit of 300 characters"]
    with pytest.raises(pg.ArgumentError, match="would be longer"):
        Record(pg.TicTacToe(), players=("x" * 300, "o")).to_json()


@pytest.mark.parametrize("append", [False, True])
def test_a_failed_write_leaves_the_old_file_whole(path, append):
    with pytest.raises(pg.ArgumentError, match="expected a Record"):
        write_records(path, [RECORDS[1], "oops"], append=append)
    assert list(read_records(path)) == RECORDS
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs a file size limit")
@pytest.mark.parametrize("append", [False, True])
def test_a_full_disk_leaves_the_old_file_whole(path, append):
    script = f"""
import resource
from pencilgames.records import read_records, write_records
records = list(read_records({str(path)!r})) * 5
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
try:
    write_records({str(path)!r}, records, append={append})
except OSError:
    print("failed")
"""
    assert python("-c", script) == "failed\n"
    assert list(read_records(path)) == RECORDS
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_rewriting_a_file_from_itself_keeps_its_link_and_mode(path):
    link = path.with_name("link")
    link.symlink_to(path)
    path.chmod(0o640)
    write_records(link, (r for r in read_records(link) if len(r.moves) == 1))
    assert list(read_records(path)) == RECORDS[::2]
    assert link.is_symlink()
    assert path.stat().st_mode & 0o777 == 0o640


def test_a_missing_folder_is_reported_by_the_name_given(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"games\.jsonl"):
        write_records(tmp_path / "nowhere" / "games.jsonl", RECORDS)


def test_a_file_can_be_rewritten_while_it_is_open(tmp_path, monkeypatch):
    def refuse(*paths):
        raise PermissionError(13, "in use, as Windows says")

    path, records = tmp_path / "games", [Record(pg.TicTacToe(), [m]) for m in "123"]
    write_records(path, records)
    if os.name != "nt":
        monkeypatch.setattr("os.replace", refuse)
    reader = read_records(path)
    write_records(path, [next(reader)])
    assert (list(read_records(path)), os.listdir(tmp_path)) == (records[:1], ["games"])


VALUES = list(map(json.loads, LINES))
INDENTED = [json.dumps(value, indent=2) for value in VALUES]


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(INDENTED),
        "".join(LINES),
        json.dumps(VALUES),
        json.dumps(VALUES, indent="\t", sort_keys=True),
        json.dumps(VALUES, indent=0),
        "[" + ",\n".join(LINES) + "]\n[]",
        "\n".join(INDENTED).replace(": {", ":\n{"),
    ],
    ids=["indented", "joined", "array", "tabs", "flat", "lines", "braces"],
)
def test_what_jq_or_an_editor_makes_of_a_file(path, text):
    path.write_text(text, newline="\r\n")
    assert list(read_records(path)) == RECORDS
    if text.startswith("["):
        with pytest.raises(pg.ArgumentError, match="JSON array"):
            write_records(path, RECORDS[:1], append=True)
    else:
        write_records(path, RECORDS[:1], append=True)
        assert list(read_records(path)) == [*RECORDS, RECORDS[0]]


@pytest.mark.parametrize("in_array", [False, True])
@pytest.mark.parametrize("damage", [('"T5"', '"T5'), ('"T5"', '"M5"'), ("},", ",")])
def test_damage_to_an_indented_record_spoils_no_other(path, in_array, damage):
    texts = [INDENTED[0], INDENTED[1].replace(*damage, 1), INDENTED[2]]
    path.write_text("[" + ",\n".join(texts) + "]" if in_array else "\n".join(texts))
    errors = []
    assert list(read_records(path, on_error=errors.append)) == RECORDS[::2]
    assert [error.line for error in errors] == [INDENTED[0].count("\n") + 2]


def test_an_array_that_is_cut_between_records_is_reported(path):
    path.write_text(f"[\n{LINES[0]},\n")
    errors = []
    assert list(read_records(path, on_error=errors.append)) == RECORDS[:1]
    assert "cut short" in str(errors[0])


def test_records_share_their_games_however_many_there_are(path):
    games = [pg.Pigpen(lexicon=["bad", word]) for word in ("be", "he", "id", "ad")]
    write_records(path, map(Record, games * 3))
    assert len({id(record.game) for record in list(read_records(path))}) == 4


@pytest.mark.parametrize("rest", ["9" * 5000 + "}", "[" * 100_000], ids=["big", "deep"])
def test_a_record_beyond_the_parsers_limits_does_not_stop_an_append(path, rest):
    path.write_text(f'{{"format":{rest}\n{LINES[0]}\n')
    write_records(path, RECORDS[1:], append=True)
    assert list(read_records(path, on_error="skip")) == RECORDS
