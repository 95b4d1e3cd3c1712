import doctest
import inspect
import re
import runpy

import pytest

# Finding the public names imports the adapters.
pytest.importorskip("pettingzoo")
pytest.importorskip("pyspiel")

from tests.support import pages
from tests.support.names import exports, is_ours, public_things
from tests.support.processes import MANUAL, ROOT, python

pytestmark = pytest.mark.extras

PAGES = [
    path for path in [ROOT / "README.md", *MANUAL] if "```" in path.read_text("utf-8")
]
# These train an agent, put a bot through exams, and solve every opening.
SLOW = ("learning.md", "bot.md", "ox-layers.md")


@pytest.mark.parametrize(
    "page",
    [pytest.param(p, marks=[pytest.mark.slow] * (p.name in SLOW)) for p in PAGES],
    ids=lambda path: path.name,
)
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


def source_of(text):
    return "".join(each.source for each in doctest.DocTestParser().get_examples(text))


@pytest.mark.slow
def test_the_examples_pass_mypy_as_a_user_would_copy_them(tmp_path):
    programs = {
        path: source_of(thing.__doc__)
        for path, thing in exports()
        if inspect.isfunction(thing) or inspect.isclass(thing)
    }
    for page in PAGES:
        programs[f"page {page.relative_to(ROOT)}"] = "".join(
            source_of(text) if language == "pycon" else text
            for language, _, text in pages.blocks_of(page)
            if language in ("pycon", "python")
        )
    for name, program in programs.items():
        (tmp_path / (re.sub(r"\W", "_", name) + ".py")).write_text(program, "utf-8")
    # The frameworks have no type annotations of their own.
    untyped = "[mypy-pettingzoo.*,pyspiel,open_spiel.*]\nignore_missing_imports = True"
    (tmp_path / "mypy.ini").write_text(f"[mypy]\n{untyped}")
    assert python("-m", "mypy", "--strict", ".", cwd=tmp_path).startswith("Success")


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


def test_every_example_can_be_pasted_at_the_prompt():
    blocks = [
        ("pycon", "", thing.__doc__ or "")
        for _, thing in public_things()
        if is_ours(thing)
    ]
    blocks += [block for page in PAGES for block in pages.blocks_of(page)]
    for language, settings, text in blocks:
        if language == "pycon":
            typed = re.findall(r"(?m)^ *(?:>>>|\.\.\.)(?: (.*))?$", text)
            pages.paste_at_the_prompt("\n".join(typed))
        elif language == "python" and "title" not in settings:
            pages.paste_at_the_prompt(text)
    with pytest.raises(SyntaxError):
        pages.paste_at_the_prompt("def f():\n    pass\nf()")
