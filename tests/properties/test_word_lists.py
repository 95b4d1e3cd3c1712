"""Reading a lexicon from a file."""

import contextlib
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from tests.pigpen.test_word_list_formats import WRITERS, zipped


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
    assert read_words(pack(data))[0] == sorted(word.upper() for word in playable)


@given(
    st.text('[]{}":, \nabd1\\') | st.text('|-*"\t\n ab,1#'),
    st.sampled_from([None, 2, "*", "ab"]),
)
def test_any_table_or_json_gives_words_or_an_error_that_names_the_file(
    read_words, content, column
):
    try:
        assert read_words(content, column=column)[0]
    except pg.NotationError as error:
        assert "words.txt: " in str(error)  # noqa: PT017


@given(st.binary() | st.text() | st.text('abdBword ,;"\t\n/#1-'))
def test_any_file_gives_words_or_our_error(read_words, content):
    with contextlib.suppress(pg.NotationError):
        words, _ = read_words(content)
        assert words
