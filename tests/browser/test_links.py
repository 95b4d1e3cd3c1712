"""What the playground makes of a link. This part of it needs no browser."""

import runpy

import pytest

from tests.support.processes import ROOT

check_link = runpy.run_path(ROOT / "docs/playground/table.py")["check_link"]

OLD_PUZZLE = "game=puzzle&level=easy&you=X&scoring=advanced&seed=123&moves="
OLD_START = "game=pigpen&level=hard&you=O&scoring=advanced&moves="
OLD_GAME = "size=7&game=pigpen&level=person&you=X&scoring=basic&moves=BAD+FIG"


def cuts_of(link):
    return [link[:length] for length in range(1, len(link))]


@pytest.mark.parametrize("old", [OLD_PUZZLE, OLD_START, OLD_GAME])
def test_a_link_from_0_4_0_opens_and_no_cut_of_it_is_silent(old):
    link = old if old.startswith("size=") else f"size=0&{old}"
    assert check_link(old) == {"link": link, "error": "", "doubt": ""}
    for cut in cuts_of(old):
        checked = check_link(cut)
        assert checked["error"] or checked["doubt"], cut


@pytest.mark.parametrize(
    "link", [OLD_PUZZLE, f"size=0&{OLD_PUZZLE}", f"size=0&{OLD_START}", OLD_GAME]
)
def test_every_cut_of_a_puzzle_or_of_a_sized_link_is_refused(link):
    assert check_link(link)["error"] == ""
    assert [cut for cut in cuts_of(link) if not check_link(cut)["error"]] == []
