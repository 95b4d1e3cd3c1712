"""Reading takes memory in step with the input. Each test runs under a cap."""

import itertools

import pytest

import pencilgames as pg
from pencilgames.records import Record, write_records
from tests.support.processes import linux_only, python

pytestmark = linux_only


def under_a_cap(expression, path):
    script = f"""
import resource
resource.setrlimit(resource.RLIMIT_AS, (150 * 2**20,) * 2)
from pencilgames.pigpen import Lexicon
from pencilgames.records import read_records
path = {str(path)!r}
print({expression})
"""
    return python("-c", script).strip()


@pytest.mark.parametrize(
    ("piece", "times"),
    [
        ("bad\nzebra\n", 1),
        pytest.param(f"bad\n{'zebra' * 50}\n", 1_000_000, marks=pytest.mark.slow),
        pytest.param(f"bad,{'zebra' * 100},", 200_000, marks=pytest.mark.slow),
        ('{"word": "bad", "note": "' + "z" * 10_000 + '"}\n', 10_000),
    ],
    ids=["tiny", "255 MB", "one line of 100 MB", "JSON Lines of 100 MB"],
)
def test_a_word_list(piece, times, tmp_path):
    path = tmp_path / "words"
    with path.open("w") as file:
        file.writelines(itertools.repeat(piece, times))
    assert under_a_cap("*Lexicon.from_file(path)", path) == "BAD"
    path.unlink()


def test_a_long_run_of_accents(tmp_path):
    # These two are out of Unicode's order, and sorting them would take hours.
    (path := tmp_path / "words").write_text(
        "ba" + "\u0301\u0316" * 10**6 + "d", "utf-8"
    )
    assert under_a_cap("*Lexicon.from_file(path)", path) == "BAD"


def test_records_with_thousands_of_lexicons(tmp_path):
    words = ["".join(each) for each in itertools.product("ABCDEFGHI", repeat=4)]
    games = (pg.Pigpen(lexicon=words[n : n + 12]) for n in range(3000))
    write_records(path := tmp_path / "games", map(Record, games))
    assert under_a_cap("len(list(read_records(path)))", path) == "3000"
