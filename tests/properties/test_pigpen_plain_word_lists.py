import pytest
from hypothesis import given
from hypothesis import strategies as st

import pencilgames as pg
from pencilgames.pigpen import Lexicon

pytestmark = pytest.mark.filterwarnings("ignore:.*To read")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "words.txt"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(Lexicon.from_file(path, **options))

    return read


@given(st.binary() | st.text() | st.text('abdBword ,;"\t\n/#1-'))
def test_any_file_gives_words_or_our_error(read, content):
    try:
        words = read(content)
    except pg.NotationError:
        return
    assert words
