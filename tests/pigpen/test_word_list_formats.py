"""Word lists in containers, JSON and tables, and those that can be read two ways."""

import ast
import bz2
import csv
import functools
import gzip
import io
import json
import re
import sys
import zipfile
from pathlib import Path

import openpyxl
import pytest

import pencilgames as pg
from pencilgames.pigpen import Lexicon

WORDS = ["ACE", "BEAD"]


def zipped(members):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data := io.BytesIO())
    return data.getvalue()


def delimited(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


TABLE_WRITERS = {
    "commas": delimited,
    "semicolons": functools.partial(delimited, delimiter=";"),
    "tabs": functools.partial(delimited, delimiter="\t"),
    "bars": functools.partial(delimited, delimiter="|"),
    "json": json.dumps,
    "xlsx": workbook,
}


def readings_offered(read_words, content):
    """Return the words that each `column=` in the refusal of a file gives."""
    with pytest.raises(pg.NotationError) as refusal:
        read_words(content)
    readings = {}
    for written in re.findall(r"column=('[^']+'|\d+)", str(refusal.value)):
        column = ast.literal_eval(written)
        try:
            readings[column] = " ".join(read_words(content, column=column))
        except pg.NotationError as error:
            if "no playable word" not in str(error):
                raise
            readings[column] = ""
    return readings


JSON = [
    '// Words\n```json\n[{"id": 1, "word": "ace"},\n{"id": 2, "word": "bead"}]\n```',
    '["ace", "bead", "zoo", "big top", null, 3]',
    '[\n "ace",\n "bead",\n]',
    '[{"id": 1, "word": "ace", "face": "egg"}, {"id": 2, "word": "bead"}]',
    '[{"id": 1, "text": "ace"}, {"id": 2, "text": "bead"}]',
    '{"word": "ace", "age": 6}\n{"word": "bead", "age": 7}\n',
    '{\n "Word": "ace"\n}\n{\n "Word": "bead"\n}',
    '{"ace": 1, "bead": 1, "word": 1, "words": 1}',
    '{"ace": "a fig", "bead": "egg"}',
    '{"ace": "a card", "word": "a unit", "term": "a period", "bead": "egg"}',
    '{"meta": {"id": "bad", "by": "Abe"}, "id": 7, "list": ["ace", "bead"]}',
    '[{"text": "ace", "added": "2020"}, {"text": "bead", "added": "2021"}]',
    '{"ace": ["a card"], "bead": ["a big drop"]}',
    '{"ace": {"def": "fig"}, "bead": {"def": "egg"}}',
    '{"id": "bad", "words": ["ace", "bead"], "banned": ["egg"]}',
    '{"about": "big", "things": ["ace", "bead"]}',
    '{"data": {"words": [{"term": "ace"}, {"term": "bead"}]}}',
    '{"words": {"ace": 3, "bead": 4}}',
    '{"a": ["ace"], "b": ["bead"]}',
    '{"3": ["ace"], "4": ["bead"]}',
    '{"0": "ace", "1": "bead"}',
    '[["ace", 3], ["big top", 2], ["bead", 4]]',
    '["ace", 3]\n["bead", 4]',
    '[["word", "age"], ["ace", 3], ["bead", 4]]',
    '[{"ace": 1}, {"bead": 2}]',
    '{"columns": ["word", "def"], "data": [["ace", "fig"], ["bead", "egg"]]}',
    '["\\u00e1ce", "bead"]',
]
TABLES = [
    "word,age\nace,6\nbead,7\n",
    "age;word\n6;ace\n7;bead\n",
    "id,text\n1,ace\n2,bead\n",
    "id\tthing\n1\tace\n2\tbead\n",
    "ace\tNaN\nbead\t1\n",
    "word,count\nace,90\nbig top,12\nbead,7\n",
    "ace\t90\nbig top\t12\nbead\t7\n",
    "1,ace,a fig\n2,big top,a tent\n3,bead,a drop\n",
    "#,Word,Def\n1,ace,fig\n2,bead,egg",
    "text,count\nace,about 12\nbead,3\nzoo,1",
    "Club words, 2026\nid,text\n1,ace\n2,bead",
    "words,text\n12,ace\n3,bead",
    "word 1,word 2,note\nace,bead,egg",
    'sep=;\nterm;def\nace (n.);"a\nfig"\nbead;egg\n',
    "word,related words\nace,fig\nbead,egg\n",
    "# Words\n\n| Thing | Aid |\n|---|---|\n| **ace** | a fig |\n| `bead` | an egg |\n",
    ",,\n,word,age\n,ace,1\n,,\n,bead,2\n",
]
PLAIN = [
    "ace\u200b\n\u2060be\u00adad\u200f\n",
    "\u201cace\u201d\n\u2018bead\u2019\n'ead\n\u00abzoo\u00bb",
    "- **ace**: a card\n- **bead:** a drop\n- **big top**: a tent\n- ~~fig~~",
    "```\n* _ace_\n> `bead`\n```",
    "- [x] [ace](ace.html)\n- [ ] bead",
    "1.ace\n2)bead\n3d\n",
    "(1) ace\n(2)\u00a0bead",
    "\u2022ace\u2014a fig\n\u2022bead \u2013 an egg",
    "ace: a card\nbig top: a tent\nbead: a drop",
    "['ace', 'bead']",
    "<b>ace</b>\ta card\nbead&nbsp;\ta drop",
    "a) ace\nb) bead",
    "ace,NA\nbead,3\nzoo,4",
    "2\nace/SM\nbead po:noun",
    '["ace", {"word": "bead", "note": "egg"}]',
    "Club words\n\nace bead zoo",
    "---\nid: 3\ntags:\n  - deaf\n---\n\nace\nbead\n",
    "---\nace\n---\nbead\n",
    "ace: a card that\n  beats a king\n  or a\n  face\nbead: a drop",
    "ace\n\ta card\nbead\n\ta drop\nzoo\n\tcage\n",
    "Week 1: short ones\n  ace\n  zoo\nWeek 2: long ones\n  bead\n  big top\n",
    "zoo, ace,\n  yak, elk,\n  bead, gnu,\nemu, ram,",
    "ace - a card; bead - a drop;",
    "ace\ta card;bead\ta drop",
    "ace: bad, big, fab\nbead: a drop; an egg",
    "id,cached\nace,1\nbead,0",
    "he\u00b4d\n\uff41\uff43\uff45\nbead",
]
CONTAINERS = [
    gzip.compress(b"ace\nbead\n"),
    gzip.compress('["ace", "bead"]'.encode("utf-16")),
    zipped(
        {"a/": "", "a/list": "ace\nbead", "README.md": "bad", "__MACOSX/._a": "egg"}
    ),
    zipped({"words.gz": gzip.compress(b"ace\nbead")}),
    workbook(
        [["Big list"], [], ["id", "word", "age"], [1, "ace", 2.5], [2, "bead", True]]
    ),
    workbook([["ace"], ["big top"], [7], ["bead"]]),
    gzip.compress(workbook([["word", "meaning"], ["ace", "fig"], ["bead", "egg"]])),
]


@pytest.mark.parametrize(
    "content",
    JSON + TABLES + PLAIN + CONTAINERS,
    ids=lambda c: ascii(c[:30]) if isinstance(c, str) else "binary",
)
def test_a_file_with_one_meaning_gives_its_words(read_words, content):
    assert read_words(content) == WORDS


CASES = json.loads(Path(__file__).with_name("word-lists.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_known_cases(read_words, case):
    content = case["text"].encode(case.get("saved_in", "utf-8"))
    if "saved_as" in case:
        content = workbook(*(zip(sheet.split()) for sheet in case["text"].split("\f")))
    try:
        words = read_words(content, **case.get("arguments", {}))
    except pg.NotationError as error:
        cause = case.get("error_names") or case.get("or_error_names")
        if cause is None or f"{cause}=" not in str(error):
            raise
    else:
        assert words == case.get("words")


# Each file is followed by what each `column=` in its refusal reads.
AMBIGUOUS = {
    "spaces": ("bad egg\nace fig\n", "ACE BAD", "ACE BAD EGG FIG"),
    "a grid": ("ace,fig\nbead,egg\n", "ACE BEAD", "EGG FIG", "ACE BEAD EGG FIG"),
    "tabs": ("ace\tfig\nbead\tegg", "ACE BEAD", "EGG FIG", "ACE BEAD EGG FIG"),
    "headings": (
        "id,front,back\n1,ace,fig\n2,bead,egg",
        "ACE BEAD",
        "EGG FIG",
        "ACE BEAD EGG FIG",
    ),
    "a late row": ("age,zoo\n" * 1400 + "dig,bed", "AGE DIG", "BED", "AGE BED DIG"),
    "a phrase": (
        "age;bed\ndig;bad egg\nfig;idea",
        "AGE DIG FIG",
        "BED IDEA",
        "AGE BED DIG FIG IDEA",
    ),
    "keys": (
        '{"ace": ["fig"], "bead": ["egg"]}',
        "ACE BEAD",
        "EGG FIG",
        "ACE BEAD EGG FIG",
    ),
    "lists": (
        '{"v": 1, "a list": ["ace"], "more": {"x1": ["fig"]}}',
        "ACE",
        "FIG",
        "ACE FIG",
    ),
    "rows": ('[["age", "bed"], ["dig", "bad egg"]]', "AGE DIG", "BED", "AGE BED DIG"),
    "cells": (workbook([["age", "bed"], ["dig"]]), "AGE DIG", "BED", "AGE BED DIG"),
    "sheets": (
        workbook([["age"], ["dig"]], [["bed"]]),
        "AGE DIG",
        "BED",
        "AGE BED DIG",
    ),
}


@pytest.mark.parametrize("name", AMBIGUOUS)
def test_a_refusal_names_the_columns_that_settle_it(read_words, name):
    content, *readings = AMBIGUOUS[name]
    assert list(readings_offered(read_words, content).values()) == readings


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("dab\nNouns: ace, bead, cab\negg", "line 2 could be .* a heading"),
        ("- **Week 1:** ace; bead; cab.", "line 1 could be .* a heading"),
        ("ace,a card;bead,egg", "more than one column"),
    ],
)
def test_words_in_place_of_a_definition_are_refused(read_words, content, cause):
    with pytest.raises(pg.NotationError, match=cause):
        read_words(content)


def test_every_sheet_with_a_column_of_words_is_read(read_words):
    sheets = (
        [["Notes on the bad egg"]],
        [["word", "n"], ["ace", 1]],
        [["Word"], ["bead"]],
    )
    assert read_words(workbook(*sheets)) == WORDS


@pytest.mark.parametrize(
    "content",
    [
        "word,Odd One\nfig,ace\negg,bead",
        '[{"word": "fig", "odd one": "ace"}, {"word": "egg", "odd one": "bead"}]',
        workbook([["word", "odd one"], ["fig", "ace"], ["egg", "bead"]]),
    ],
    ids=["csv", "json", "xlsx"],
)
def test_choosing_a_column(read_words, content):
    assert (
        read_words(content, column="odd one") == read_words(content, column=2) == WORDS
    )
    for column in ("term", 3):
        with pytest.raises(
            pg.NotationError, match=r"no column .*: its columns are .*'word'"
        ):
            read_words(content, column=column)
    for column in (0, True, 1.0):
        with pytest.raises(pg.ArgumentError, match="column must be"):
            read_words(content, column=column)


def test_the_heading_of_a_single_column_can_be_named(read_words):
    assert read_words("face\nace\nbead", column="face") == WORDS


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{\\rtf1\\ansi ace\\\nbead}", "an RTF document"),
        (b"%PDF-1.7\nace\n", "a PDF"),
        (gzip.compress(b"%PDF-1.7\nace\n"), "a PDF"),
        (zipped({"word/document.xml": "ace"}), "a Word document"),
        (b"\xd0\xcf\x11\xe0ace", "an old Word or Excel"),
        ("\n<!DOCTYPE html>\nace\n", "an HTML page"),
        (bz2.compress(b"ace"), "a bzip2 file"),
        (
            zipped({"a.txt": "ace", "b.txt": "bead"}),
            "one list, and this holds 'a.txt', 'b.txt'",
        ),
        (zipped({"xl/workbook.xml": "ace"}), "a damaged workbook"),
        ('{"word": "ace"}\n{"word": "bead"}\n{"word" "x"}\n', "damaged JSON on line 3"),
        ('["ace",\n"be', "damaged JSON on line 2"),
        (
            "Word|Clue\n--|--\nace|egg\n\nClue|Word\n--|--\nfig|bead",
            "line 5 starts another",
        ),
        ('{"id": 1, "words": "ace bead"}', "no playable word"),
        ("[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "binary",
)
def test_what_is_refused(read_words, content, cause):
    with pytest.raises(pg.NotationError, match=cause):
        read_words(content)


def test_a_workbook_needs_its_extra(read_words, monkeypatch):
    content = workbook([["ace"]])
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(pg.NotationError, match=r"pencilgames\[xlsx\]"):
        read_words(content)


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"a": data})])
def test_the_limit_applies_to_what_comes_out(read_words, pack, monkeypatch):
    monkeypatch.setattr("pencilgames.pigpen._word_lists.files.MAX_BYTES", 2**20)
    with pytest.raises(pg.NotationError, match="limit of 1 MiB"):
        read_words(pack(b"ace\n" * 2**19))


def table_of(words):
    return [
        ["id", "word", "age"],
        *([n, word, "a bad egg"] for n, word in enumerate(words)),
    ]


WRITERS = {
    "lines": "\n".join,
    "numbered": lambda words: "\r\n".join(
        f"{n}.{word}" for n, word in enumerate(words)
    ),
    "markdown": lambda words: "\n".join(f"- **{word}**: a bad egg" for word in words),
    "commas": ", ".join,
    "array": json.dumps,
    "keys": lambda words: json.dumps(dict.fromkeys(words, "egg"), indent=2),
    "wrapped": lambda words: json.dumps({"id": "bad", "words": words}),
    "objects": lambda words: json.dumps(
        [{"id": "bad", "word": word} for word in words]
    ),
    "json lines": lambda words: "\n".join(
        json.dumps({"word": w, "age": 1}) for w in words
    ),
    "csv": lambda words: delimited(table_of(words)),
    "quoted": lambda words: delimited(
        table_of(words), delimiter=";", quoting=csv.QUOTE_ALL
    ),
    "tsv": lambda words: delimited(([word, 12] for word in words), delimiter="\t"),
    "xlsx": lambda words: workbook(table_of(words)),
}


@pytest.mark.parametrize("form", [form for form in WRITERS if form != "xlsx"])
def test_a_long_list_is_read_across_its_pieces(read_words, form, monkeypatch):
    monkeypatch.setattr("pencilgames.pigpen._word_lists.files._COPIED_AT_ONCE", 7)
    words = list(Lexicon.bundled("standard"))
    assert read_words(WRITERS[form](words)) == words


def test_in_plain_text_every_column_is_every_word(read_words):
    assert read_words("age bed\nbad egg", column="*") == ["AGE", "BAD", "BED", "EGG"]


@pytest.mark.parametrize(
    "layout", ["{}\n{}\n{}", '["{}", "{}", "{}"]', "word,n\n{},1\n{},2\n{},3"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_word_that_does_not_decode_asks_for_the_encoding(read_words, layout, pack):
    content = pack(layout.format("bača", "dąb", "bać").encode("iso8859-2"))
    with pytest.raises(pg.NotationError, match="encoding= or --encoding"):
        read_words(content)
    assert read_words(content, encoding="iso8859-2") == ["BAC", "BACA", "DAB"]


@pytest.mark.parametrize(
    "entry", ["\u2022 bead", "bead \u2013 a drop", "\u201cbead\u201d"]
)
def test_so_does_punctuation_that_could_hide_a_word(read_words, entry):
    content = f"ace\n{entry}\nzoo".encode("cp1252")
    with pytest.raises(pg.NotationError, match=r"line 2 .* encoding="):
        read_words(content)
    assert read_words(content, encoding="cp1252") == WORDS


@pytest.mark.parametrize(
    "text",
    ["ace\nnaïve\ncañon\nà\nbead: a café's décor", "word,french\nace,café\nbead,dé"],
)
def test_other_bytes_that_do_not_decode_are_harmless(read_words, text):
    assert read_words(text.encode("cp1252")) == WORDS


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32-be", "cp500"]
)
def test_a_named_encoding_goes_straight_to_the_codec(read_words, encoding):
    assert read_words("ace\nbéad".encode(encoding), encoding=encoding) == WORDS


def test_a_wrong_encoding_is_an_error(read_words):
    for name in ("klingon", "hex", "", 8):
        with pytest.raises(pg.ArgumentError, match="no text encoding"):
            read_words("ace", encoding=name)
    with pytest.raises(pg.NotationError, match="doesn't decode"):
        read_words("béad".encode("cp1252"), encoding="utf-8")
