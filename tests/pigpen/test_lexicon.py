import hashlib
import itertools
import pickle

import pytest

import pencilgames as pg
from pencilgames.pigpen import Lexicon


@pytest.mark.parametrize(
    ("name", "size", "digest"),
    [("standard", 403, "23521585d8f9ea4f"), ("common", 181, "711c62b2e439744f")],
)
def test_a_bundled_lexicon_never_changes(name, size, digest):
    lexicon = Lexicon.bundled(name)
    assert len(lexicon) == size
    assert hashlib.sha256(" ".join(lexicon).encode()).hexdigest()[:16] == digest
    assert pickle.loads(pickle.dumps(lexicon)) is lexicon


def test_it_is_a_sorted_set_of_upper_case_words():
    lexicon = Lexicon(["egg", " Bad", "BAD"])
    assert list(lexicon) == ["BAD", "EGG"]
    assert "bad" in lexicon
    assert "ACE" not in lexicon
    assert 3 not in lexicon
    assert lexicon in {Lexicon(iter(["bad", "egg"]))}
    assert lexicon in {frozenset(["BAD", "EGG"])}
    assert Lexicon.bundled("common") < Lexicon.bundled("standard")


def test_union_and_difference_give_new_lexicons():
    lexicon = Lexicon(["bad", "egg"])
    assert repr(lexicon | ["ace"]) == "Lexicon(['ACE', 'BAD', 'EGG'])"
    assert repr(lexicon - ["egg", "zebra"]) == "Lexicon(['BAD'])"
    assert len(lexicon) == 2


def test_a_changed_lexicon_loses_its_bundled_name():
    fewer = Lexicon.bundled("common") - ["bad"]
    assert pg.Pigpen(lexicon=fewer).options["lexicon"] == list(fewer)


@pytest.mark.parametrize(
    "build", [Lexicon, Lexicon(["ab"]).__or__, Lexicon(["ab"]).__sub__]
)
@pytest.mark.parametrize("words", ["bad", b"bad", 5])
def test_one_string_is_not_a_list_of_letters(build, words):
    with pytest.raises(pg.ArgumentError, match=r"such as \['bad'\]"):
        build(words)


@pytest.mark.parametrize("word", ["zebra", "a", "", "a b", "--", "a" * 82, None])
def test_an_unplayable_word_is_an_error(word):
    with pytest.raises(pg.ArgumentError, match=r"can't be played|must be a string"):
        Lexicon(["bad", word])


@pytest.mark.slow
def test_a_million_lines_load(tmp_path):
    words = itertools.islice(itertools.product("abcdefghi", repeat=7), 1_000_000)
    path = tmp_path / "words"
    path.write_text("\n".join(map("".join, words)))
    assert len(Lexicon.from_file(path)) == 1_000_000
