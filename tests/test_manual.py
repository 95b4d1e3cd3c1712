import doctest
import importlib
import pkgutil
import re
import runpy

import pytest

import pencilgames
from tests.support import pages
from tests.support.processes import ROOT, python

PAGES = [
    path
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
    if "```" in path.read_text("utf-8")
]


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_every_example_runs(page, tmp_path):
    blocks = re.findall(r"(?m)^ *```(?:pycon|python|console)", page.read_text("utf-8"))
    assert python("-P", pages.__file__, page, cwd=tmp_path).endswith(
        f"{len(blocks)} blocks ran\n"
    )


@pytest.mark.parametrize(
    "block",
    [
        "pycon\n>>> 1\n2",
        "python\nassert False",
        "console\n$ pencilgames --version\n0",
        "\nx",
    ],
)
def test_a_wrong_example_fails(block, tmp_path):
    page = tmp_path / "page.md"
    page.write_text(f"```{block}\n```\n")
    with pytest.raises(AssertionError):
        python("-P", pages.__file__, page, cwd=tmp_path)


def test_the_examples_in_docstrings_run():
    found = pkgutil.walk_packages(pencilgames.__path__, "pencilgames.")
    results = [doctest.testmod(importlib.import_module(each.name)) for each in found]
    assert sum(result.attempted for result in results) > 10
    assert not any(result.failed for result in results)


def test_the_pictures_are_current():
    pictures = runpy.run_path(str(ROOT / "scripts/draw_pictures.py"))["pictures"]()
    assert pictures == {path: path.read_text() for path in ROOT.glob("docs/pictures/*")}


def test_the_readmes_links_lead_somewhere():
    links = re.findall(r"\]\(([^)#]+)", (ROOT / "README.md").read_text("utf-8"))
    assert [link for link in links if not (ROOT / link).exists()] == []


@pytest.mark.skipif(not (ROOT / ".ci").exists(), reason="not a clone")
def test_ci_runs_the_readmes_test_command():
    command = re.findall(r"```sh\n(.*)", (ROOT / "README.md").read_text("utf-8"))[1]
    assert command in (ROOT / ".ci/run").read_text().splitlines()
