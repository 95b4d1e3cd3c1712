"""The three rules by which a word list's layout is decided and kept to."""

import csv
import io
import zipfile

import pytest

import pencilgames as pg
from pencilgames.pigpen._word_lists.files import SAMPLE_LENGTH
from tests.pigpen.test_word_list_formats import (
    TABLE_WRITERS,
    readings_offered,
    workbook,
    zipped,
)


def rows_of(text):
    return [row.split(",") for row in text.split("/")]


@pytest.mark.parametrize("form", TABLE_WRITERS)
@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("ace,tennis term/bead,a drop/chief,head", "ACE BEAD CHIEF"),
        ("age,old word/bead,a drop/chief,head", "AGE BEAD CHIEF"),
        ("zoo,old word/bead,a drop/ace,a card/chief,head", "ACE BEAD CHIEF"),
        ("bad,?/cab,20", "BAD CAB"),
        ("bad,/cab,20", "BAD CAB"),
        ("BIG deal,50/bead,50/zoo,40", "BEAD"),
        ("ACE a card,1/BEAD a drop,2", "ACE BEAD"),
        ("a card,ace/a drop,bead", "ACE BEAD"),
        ("id,text/1,ace/2,bead", "ACE BEAD"),
        ("word,def/ace,fig/bead,egg", "ACE BEAD"),
        ("word,added/ace,2020/bead,2021", "ACE BEAD"),
        ("english word,meaning/ace,fig/bead,egg", "ACE BEAD"),
        ("text,count/big top,1/ad hoc,2/ace,3", "ACE"),
    ],
)
def test_a_table_gives_the_same_words_in_every_form(read_words, form, table, words):
    assert read_words(TABLE_WRITERS[form](rows_of(table))) == words.split()


@pytest.mark.parametrize("form", TABLE_WRITERS)
@pytest.mark.parametrize(
    ("table", "readings"),
    [
        ("bad,unknown/cab,20", {"bad": "CAB", 1: "BAD CAB", "*": "BAD CAB"}),
        ("text,aid,n/ace,x,1", {"text": "ACE", 2: "AID", "*": "ACE AID"}),
        ("bad,term/cab,fig", {"term": "FIG", 1: "BAD CAB", "*": "BAD CAB FIG"}),
        ("word,face/ace,fig", {"word": "ACE", 2: "FACE FIG", "*": "ACE FACE FIG"}),
        (
            "ace,tennis term/chief,head",
            {1: "ACE CHIEF", 2: "HEAD", "*": "ACE CHIEF HEAD"},
        ),
        (
            "zoo,tennis term/chief,head",
            {"zoo": "CHIEF", "tennis term": "HEAD", "*": "CHIEF HEAD"},
        ),
        (
            "ace/chief,head/cab",
            {1: "ACE CAB CHIEF", 2: "HEAD", "*": "ACE CAB CHIEF HEAD"},
        ),
        (
            "age,taxi,unknown/cab,egg,3/bad,fig,4",
            {1: "AGE BAD CAB", "taxi": "EGG FIG", "*": "BAD CAB EGG FIG"},
        ),
        ("BIG deal,50/BEAD,3/ACE,4", {1: "ACE BEAD"}),
        ("big top,egg/ad hoc,fig/ace,bad", {1: "ACE", 2: "BAD EGG FIG"}),
        ("n1,big top/n2,ad hoc/n3,ace", {2: "ACE"}),
    ],
)
def test_a_table_with_two_readings_is_refused_in_every_form(
    read_words, form, table, readings
):
    content = TABLE_WRITERS[form](rows_of(table))
    assert readings_offered(read_words, content) == readings


@pytest.mark.parametrize("form", TABLE_WRITERS)
def test_the_first_column_is_read_whole(read_words, form):
    content = TABLE_WRITERS[form](rows_of("age,unknown/bead,3/cab,4"))
    assert read_words(content, column=1) == ["AGE", "BEAD", "CAB"]


@pytest.mark.parametrize(
    ("usual", "odd", "readings"),
    [
        ("ace", "bead,cab", {1: "ACE BEAD", "*": "ACE BEAD CAB"}),
        ("ace", "bead\tegg", {1: "ACE BEAD", "*": "ACE BEAD EGG"}),
        ("ace,1", "bead;2", {1: "ACE BEAD", "*": "ACE BEAD"}),
        ("1|ace", "2,bead", {2: "ACE BEAD", "*": "ACE BEAD"}),
        ("ace,a card", "béad;a drop, of glass", {1: "ACE BEAD", "*": "ACE BEAD"}),
        ("ace", "face fade bead", {1: "ACE", "*": "ACE BEAD FACE FADE"}),
    ],
)
@pytest.mark.parametrize("before", [SAMPLE_LENGTH, 2 * SAMPLE_LENGTH])
def test_a_later_line_that_would_lose_a_word_is_refused(
    read_words, usual, odd, readings, before
):
    content = f"{usual}\n" * before + odd
    with pytest.raises(pg.NotationError, match=f"line {before + 1} "):
        read_words(content)
    assert readings_offered(read_words, content) == readings


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("bad 120\ncab,7\nfacade\t3", {1: "BAD CAB FACADE", "*": "BAD CAB FACADE"}),
        ("bad,word,cab\nfig", {"word": "", 1: "BAD FIG", "*": "BAD CAB FIG"}),
        ("ace a card, big\nbead a drop, bad", {1: "", 2: "BAD BIG"}),
    ],
)
def test_other_text_with_two_readings_is_refused(read_words, text, readings):
    assert readings_offered(read_words, text) == readings


@pytest.mark.parametrize(
    "text",
    [
        "ace\n" * SAMPLE_LENGTH + "bead\nCopyright Zoo, Inc.; see the licence",
        'Permission to use, copy, and\nsell it, "AS IS\n---\nace\nbead\nzoo\nyak',
        "Club words, 2026\nace: a card, bad\nbead: a drop, egg",
        "ACE\nBEAD a drop\nZOO",
        "ace\nBIG deal\nbead",
        '["ace", "BIG deal", "bead"]',
        '["ACE a card", "BEAD a drop"]',
        "ACE fighting words\nBAD EGG a rogue\nBEAD BEADS, a drop [n]",
        "ABC words\n\nACE a card\nBEAD a drop",
        '#separator:tab\n"#x7"\tace\ta card\n%zK\tbead\ta drop',
        "1,5;ace\n2,5;bead",
        "ace (n, he),3 # egg, fig\nbead,4",
        'word,note\nace,"a card\n# or a serve"\nbead,egg',
        "| Bad |\n|---|\n| ace |\n| bead |",
    ],
    ids=lambda text: text[-30:],
)
def test_one_layout_holds_for_the_whole_text(read_words, text):
    assert read_words(text) == ["ACE", "BEAD"]


def test_a_cell_may_be_longer_than_the_csv_module_allows(read_words):
    limit = csv.field_size_limit()
    assert read_words(f'ace,"{"x " * limit}"\nbead,a drop') == ["ACE", "BEAD"]
    assert csv.field_size_limit() == limit


def test_a_sheet_of_notes_is_passed_over(read_words):
    notes = [["Each word is checked"], ["Add yours below"]]
    assert read_words(workbook(notes, [["ace"], ["bead"]])) == ["ACE", "BEAD"]


def test_a_column_number_applies_to_every_sheet(read_words):
    content = workbook(
        [["ace", "egg"], ["cab", "fig"]], [["bead", "he"], ["zoo", "be"]]
    )
    assert read_words(content, column=1) == ["ACE", "BEAD", "CAB"]


@pytest.mark.parametrize("name", ["./words.txt", "../words.txt", "a/./words.txt"])
def test_a_dot_for_a_folder_does_not_hide_a_member(read_words, name):
    members = {"./": "", name: "ace\nbead", "./.hidden": "egg", "./.git/a": "fig"}
    assert read_words(zipped(members)) == ["ACE", "BEAD"]


@pytest.mark.parametrize(
    "method", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]
)
def test_a_zip_with_any_damaged_byte_gives_its_words_or_our_error(read_words, method):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        archive.writestr("words.txt", "ace\nbead\n" * 20)
    results = set()
    for at in range(len(data.getvalue())):
        damaged = bytearray(data.getvalue())
        damaged[at] ^= 0x55
        try:
            results.add(" ".join(read_words(bytes(damaged))))
        except pg.NotationError:
            results.add("refused")
    assert results == {"ACE BEAD", "refused"}
