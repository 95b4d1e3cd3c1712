import warnings

import pytest
from hypothesis import HealthCheck, settings

from pencilgames.pigpen import Lexicon

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    stateful_step_count=25,
    # One fault fails in several ways, and shrinking each of them takes minutes.
    report_multiple_bugs=False,
    suppress_health_check=[HealthCheck.too_slow],
)
# Chosen with --hypothesis-profile=thorough. A test that set its own number of
# examples would override this one, so none does.
settings.register_profile(
    "thorough",
    settings.get_profile("seeded"),
    derandomize=False,
    max_examples=1000,
    print_blob=True,
)
settings.load_profile("seeded")


@pytest.fixture(scope="module")
def read_words(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "words.txt"

    def read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with warnings.catch_warnings(action="error"):
            return list(Lexicon.from_file(path, **options))

    return read
