"""Reading a lexicon from a file."""

import contextlib
import gzip
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames.pigpen import Lexicon
from tests.pigpen.test_word_list_formats import WRITERS, zipped


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "words.txt"

    def read(content, **options):
        """Return the words, and any warnings."""
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            words = list(Lexicon.from_file(path, **options))
        return words, [str(each.message) for each in caught]

    return read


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
    read, form, playable, others, pack, encoding
):
    content = WRITERS[form](playable + others)
    data = content.encode(encoding) if isinstance(content, str) else content
    assert read(pack(data))[0] == sorted(word.upper() for word in playable)


@given(
    st.text('[]{}":, \nabd1\\') | st.text('|-*"\t\n ab,1#'),
    st.sampled_from([None, 2, "*", "ab"]),
)
def test_any_table_or_json_gives_words_or_an_error_that_names_the_file(
    read, content, column
):
    try:
        assert read(content, column=column)[0]
    except pg.NotationError as error:
        assert "words.txt: " in str(error)  # noqa: PT017


@given(st.binary() | st.text() | st.text('abdBword ,;"\t\n/#1-'))
def test_any_file_gives_words_or_our_error(read, content):
    with contextlib.suppress(pg.NotationError):
        words, _ = read(content)
        assert words
