import re
from importlib.resources import files

import pytest

import pencilgames as pg
from pencilgames.puzzles import clues_for
from pencilgames.puzzles._clues import bundled_bank, is_past, stems_in

STANDARD = set(pg.Pigpen().lexicon)


def test_all_but_three_words_have_clues():
    assert set(bundled_bank()) == STANDARD - {"BEDIDE", "FEEB", "HEBE"}


def test_no_clue_contains_its_answer_even_inside_another_word():
    for word, entry in bundled_bank().items():
        assert [clue for clue in clues_for(word) if word in clue.upper()] == []
        if entry.base:
            assert entry.base in STANDARD
            assert not re.search(rf"\b{entry.base}", " ".join(entry.clues).upper())


def test_every_line_is_read_and_every_sense_has_several_short_clues():
    text = (files("pencilgames.puzzles") / "data/clues.txt").read_text("ascii")
    lines = [line for line in text.splitlines() if line and line[0] not in "# "]
    assert len(lines) == len(bundled_bank())
    assert text.count("\n  ") == sum(bool(e.related) for e in bundled_bank().values())
    for line in lines:
        for sense in line.partition(": ")[2].split(" | "):
            assert len(sense.split("; ")) >= 2, line
            assert max(map(len, sense.split("; "))) <= 60


def test_looking_up():
    assert clues_for("cicada") == clues_for("CICADA") != ()
    assert clues_for("ZEBRA") == clues_for("") == clues_for("HEBE") == ()
    with pytest.raises(pg.ArgumentError, match="string"):
        clues_for(None)


@pytest.mark.parametrize(
    "forms",
    [
        "colour color colours coloured",
        "hurry hurried hurries hurrying",
        "chop chopped chopping",
        "take took taking",
        "vandalise vandalized",
        "café CAFE cafes",
    ],
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len(stems_in(forms)) == 1


def test_the_tense_of_a_clue():
    assert all(map(is_past, ["Gently scolded", "Took a taxi", "Agreed"]))
    assert not any(map(is_past, ["Scold", "Red meat", "Seed coat", "", "Is tired"]))


def test_windows_line_endings_give_the_same_bank(monkeypatch):
    data = files("pencilgames.puzzles").joinpath("data/clues.txt").read_bytes()
    expected, with_returns = bundled_bank(), b"\r\n".join(data.splitlines())
    monkeypatch.setattr("pencilgames.puzzles._clues.read_data", lambda *_: with_returns)
    assert bundled_bank.__wrapped__() == expected
