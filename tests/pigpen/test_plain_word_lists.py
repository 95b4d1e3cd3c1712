import gzip

import pytest

import pencilgames as pg
from pencilgames.pigpen import Lexicon

WORDS = ["BAD", "CAB", "FACADE"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding",
    ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
)
def test_encodings_and_line_endings(read_words, encoding, newline):
    assert read_words(newline.join(["bad", "Cab", "façade"]).encode(encoding)) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "\n\n  bad  \n\ncab\t\nfac\N{COMBINING CEDILLA}ade\n\x1a",
        "# big list\nbad # egg\n// dead\n; bee\ncab\nfacade",
        "Big bad word list\nbad\ncab\nfacade",
        "BIG WORD LIST\n=======\nBAD\nCAB\nFACADE",
        "Big Book of Games\n\nBAD not good\nCAB a taxi\nFACADE a front",
        "ACE word list\n\nBAD not good\nCAB a taxi\nFACADE a front",
        "Export\nBee list,,\n,,\nid,Word,note\n1,bad,dead\n2,cab,\n3,facade,face",
        'word;definition\nbad;"dead;\nbeef"\ncab;ace\nfacade;face',
        "rank\tword\n1\tbad\n2\tcab\n3\tfacade",
        "word,count\nbad,12\ncab,3\nfacade,1",
        "Words\nbad\ncab\nfacade",
        "BAD a dead egg, bad [adj]\nCAB a taxi, hack [n -S]\nFACADE face [n]",
        "bad\nad hoc\ncab\nde facto\nfacade",
        "*bad\n(cab)\nfacade!",
        "bad (dead, big), cab, facade # egg, fig",
        "bad: dead\ncab - ace\nfacade (face)",
        "bad\tdead\ncab\ta big ace\nfacade\tface, dead",
        "bad 120\ncab 7\nfacade 3",
        "  120 bad\n2. cab\n- facade",
        "BAD#\nCAB+\nFACADE*",
        "3\nbad/AB\ncab/SM\tpo:noun\nfaçade/12,34",
        "bad, zebra, cab,\nfacade",
        "bad;cab;facade",
        'word\tnote\nbad\t12" egg\ncab\t"a" taxi\nfacade\tface',
        "bad, cab, facade.",
        "\x1b[01;31m\x1b[Kbad\x1b[m\x1b[K\ncab\nfacade",
        "bad\tcab\tfacade",
        '"bad","a dead, big egg"\n"cab"\n\'facade\'',
        "bad\nword\ncab\nfacade",
        "bad,word,cab,facade",
        "bad\ncab\nfacade\na\ndad\x27s\nhe\u2019d\nhi-fi\nfig.\nzebra\n\u0430ce",
    ],
)
def test_layouts(read_words, text):
    assert read_words(text) == WORDS


def test_lowercase_only_drops_proper_nouns(read_words):
    text = "Abe\nbad\nCIA\nÉdie\nfaçade"
    assert read_words(text) == ["ABE", "BAD", "CIA", "EDIE", "FACADE"]
    assert read_words(text, lowercase_only=True) == ["BAD", "FACADE"]
    with pytest.raises(pg.NotationError, match="lowercase_only drops them all"):
        read_words("BAD\nCAB", lowercase_only=True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no playable word: the file is empty"),
        ("id,word", "no playable word"),
        ("zebra\na", "no playable word: a word needs two or more letters"),
        (b"bad\n\x00\x01\x02cab\n", "a binary file, not a word list: line 2"),
        (b"PK\x03\x04bad\n", "a damaged gzip or zip"),
        (gzip.compress(b"bad", mtime=0)[:-5], "a damaged gzip or zip"),
        ("bad\nca".encode("utf-16") + b"b", "line 2 has a word that doesn't decode"),
        ('bad,"dead\ncab,taxi', "line 1 opens a quotation mark"),
        ("bad\n" + "a" * 82, "line 2 has a word of 82 letters"),
    ],
)
def test_errors_name_the_file_and_the_cause(read_words, content, cause):
    with pytest.raises(pg.NotationError, match=rf"words\.txt: .*{cause}"):
        read_words(content)


def test_a_huge_file_is_refused_unread(tmp_path):
    path = tmp_path / "huge"
    with path.open("wb") as file:
        file.truncate(256 * 2**20 + 1)
    with pytest.raises(pg.NotationError, match="limit of 256 MiB"):
        Lexicon.from_file(path)
