"""Reading a lexicon from a file."""

import contextlib
import gzip
import json

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames.pigpen._word_lists.columns import PLAYABLE_HEADINGS
from tests.pigpen.test_word_list_formats import (
    TABLE_WRITERS,
    WRITERS,
    readings_offered,
    workbook,
    zipped,
)


@pytest.mark.parametrize("form", WRITERS)
@given(
    playable=st.lists(
        st.text("abcdefghi", min_size=2, max_size=12), min_size=1, unique=True
    ),
    others=st.lists(
        st.sampled_from(["zebra", "a", "dad's", "hi-fi", "über"]), unique=True
    ),
    pack=st.sampled_from([bytes, gzip.compress, lambda data: zipped({"list": data})]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_a_list_reads_back_from_each_format(
    read_words, form, playable, others, pack, encoding
):
    content = WRITERS[form](playable + others)
    data = content.encode(encoding) if isinstance(content, str) else content
    assert read_words(pack(data)) == sorted(word.upper() for word in playable)


@given(
    st.text('[]{}":, \nabd1\\') | st.text('|-*"\t\n ab,1#'),
    st.sampled_from([None, 2, "*", "ab"]),
)
def test_any_table_or_json_gives_words_or_an_error_that_names_the_file(
    read_words, content, column
):
    try:
        assert read_words(content, column=column)
    except pg.NotationError as error:
        assert "words.txt: " in str(error)  # noqa: PT017


@given(st.binary() | st.text() | st.text('abdBword ,;"\t\n/#1-'))
def test_any_file_gives_words_or_our_error(read_words, content):
    with contextlib.suppress(pg.NotationError):
        assert read_words(content)


def in_rows(words, width, separator, end=""):
    rows = [words[at : at + width] for at in range(0, len(words), width)]
    return "\n".join(separator.join(row) + end for row in rows)


def glossary(mark):
    return lambda words, _: "\n".join(f"{word}{mark}a big egg, dead" for word in words)


LAYOUTS = {
    "commas": lambda words, width: in_rows(words, width, ", "),
    "running on": lambda words, width: in_rows(words, width, "; ", ";"),
    "bars": lambda words, width: in_rows(words, width, "|"),
    "spaces": lambda words, width: in_rows(words, width, " "),
    "colons": glossary(": "),
    "tabs": glossary("\t"),
    "dashes": glossary(" - "),
    "brackets": glossary(" ("),
    "capitals": lambda words, _: glossary(" ")(map(str.upper, words), 0),
    "hunspell": lambda words, _: "9\n" + in_rows(words, 1, "", "/SM"),
    "grid": lambda words, width: json.dumps(
        [words[at : at + width] for at in range(0, len(words), width)]
    ),
    "groups": lambda words, width: json.dumps(
        {"nouns": words[:width], "verbs": words[width:]}
    ),
    "sheets": lambda words, width: workbook(zip(words[:width]), zip(words[width:])),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@given(
    words=st.lists(
        st.text("abcdefghi", min_size=2, max_size=5)
        | st.sampled_from(["zebra", "dad's", "hi-fi", "über"]),
        min_size=1,
        unique=True,
    ),
    width=st.integers(1, 6),
    title=st.sampled_from(["", "# Big list\n"]),
)
def test_known_words_come_back_exactly_or_are_refused(
    read_words, layout, words, width, title
):
    playable = sorted(word.upper() for word in words if not word.strip("abcdefghi"))
    content = LAYOUTS[layout](words, width)
    content = title + content if isinstance(content, str) else content
    try:
        assert read_words(content) == playable
    except pg.NotationError as error:
        cause = str(error)
    else:
        return
    if playable:
        assert "column='*'" in cause
        assert read_words(content, column="*") == playable


PLAYABLE = st.text("abcdefghi", min_size=2, max_size=5)
PHRASES_IN_CAPITALS = PLAYABLE.map(lambda word: f"{word.upper()} deal")
NUMBERS = st.sampled_from(["7", "20", "3.5", "", "?", "-", "n/a", "unknown"])
DEFINITIONS = st.sampled_from(
    ["tennis term", "old word", "a taxi", "a drop, of glass", "head", "big bad egg"]
)


@st.composite
def tables_with_traps(draw):
    """Draw a table's rows, and the playable words of its column of words."""
    others = st.one_of(PLAYABLE, PHRASES_IN_CAPITALS, st.just("zebra"))
    entries = draw(
        st.permutations([draw(PLAYABLE), *draw(st.lists(others, min_size=1))])
    )
    # A first row that starts with a known heading, such as "age", may be a header.
    assume(entries[0] not in PLAYABLE_HEADINGS)
    kinds = draw(
        st.lists(
            st.sampled_from([NUMBERS, DEFINITIONS]), min_size=1, max_size=2, unique=True
        )
    )
    rows = [[entry, *map(draw, kinds)] for entry in entries]
    if draw(st.booleans()):
        heading = draw(st.sampled_from(["word", "english word", "text"]))
        rows.insert(0, [heading, "notes", "more"][: len(rows[0])])
    words = {entry.upper() for entry in entries if not entry.strip("abcdefghi")}
    return rows, sorted(words)


@given(tables_with_traps())
def test_a_table_with_traps_is_read_rightly_or_refused_alike_in_every_form(
    read_words, table
):
    rows, words = table
    outcomes = set()
    for write in TABLE_WRITERS.values():
        content = write(rows)
        try:
            assert read_words(content) == words
            outcomes.add("read")
        except pg.NotationError:
            assert " ".join(words) in readings_offered(read_words, content).values()
            outcomes.add("refused")
        assert read_words(content, column=1) == words
    assert len(outcomes) == 1
