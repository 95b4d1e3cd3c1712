from pathlib import Path

import pytest

from tests.releases import transcript

pytestmark = pytest.mark.processes

STORED = Path(__file__).with_name("0.2.0.txt").read_text("utf-8")
*PRINTED, RECORDS = STORED.split("====\n")


@pytest.mark.parametrize(
    ("commands", "printed"),
    list(zip(transcript.SESSIONS, PRINTED, strict=True)),
    ids=[commands[0][:40] for commands in transcript.SESSIONS],
)
def test_the_commands_print_and_save_what_they_did(commands, printed):
    assert transcript.run_session(commands) == printed


def test_a_seed_gives_the_records_that_it_did():
    assert transcript.records() == RECORDS
