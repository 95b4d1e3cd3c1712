"""How the playground words a puzzle's clue. This needs no browser."""

import runpy

import pytest

from tests.support.processes import ROOT

as_sentence = runpy.run_path(ROOT / "docs/playground/table.py")["as_sentence"]


@pytest.mark.parametrize("clue", ['"Eureka!"', '"Pardon?"', "Who, me?", "Figs, e.g."])
def test_a_clue_that_ends_in_a_mark_gets_no_full_stop(clue):
    assert as_sentence(clue) == clue


@pytest.mark.parametrize("clue", ["A tree", 'Said "no"'])
def test_any_other_clue_gets_one(clue):
    assert as_sentence(clue) == f"{clue}."
