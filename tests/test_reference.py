"""The docstrings that the API reference is built from."""

import doctest
import importlib
import inspect
import pkgutil
import re

import pytest

# Finding the public names imports the adapters.
pytest.importorskip("pettingzoo")
pytest.importorskip("pyspiel")

import pencilgames
from tests.support.names import (
    MODULES,
    exports,
    has_public_constructor,
    is_ours,
    linkable_names,
    public_things,
)
from tests.support.processes import MANUAL, ROOT

pytestmark = pytest.mark.extras

CALLABLES = {
    thing: path
    for path, thing in public_things()
    if (inspect.isroutine(thing) or inspect.isclass(thing)) and is_ours(thing)
}


def section(thing, heading):
    found = re.search(rf"(?ms)^{heading}:\n(.*?)(?=^\S|\Z)", inspect.getdoc(thing))
    return found[1] if found else ""


MAP = ROOT / "docs/reference/index.md"


def parameters_of(thing):
    if inspect.isclass(thing):
        if not has_public_constructor(thing):
            return []
        thing = thing.__init__
    names = inspect.signature(thing).parameters
    return [name for name in names if name != "self" and not name.startswith("_")]


def test_every_public_name_has_a_docstring():
    for path, thing in public_things():
        if inspect.isroutine(thing) or isinstance(thing, type | property):
            assert thing.__doc__, path


@pytest.mark.parametrize("thing", CALLABLES, ids=CALLABLES.get)
def test_arguments_results_and_errors_are_documented(thing):
    described = re.findall(r"(?m)^    \**(\w+):", section(thing, "Args"))
    assert described == parameters_of(thing)
    if inspect.isroutine(thing):
        returns = inspect.signature(thing).return_annotation is not None
        assert bool(section(thing, "Returns")) == returns
        code = inspect.getsource(thing).rpartition('"""')[2]
        if re.search(r"\braise \w|\bcheck_\w+\(", code):
            assert section(thing, "Raises")


def test_every_function_and_class_has_an_example():
    lacking = [
        path
        for path, thing in exports()
        if inspect.isfunction(thing)
        or (inspect.isclass(thing) and not issubclass(thing, Exception))
        if ">>>" not in thing.__doc__
    ]
    assert lacking == []


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = pkgutil.walk_packages(pencilgames.__path__, "pencilgames.")
    modules = [
        importlib.import_module(each.name) for each in found if "-" not in each.name
    ]
    tests = {
        test.docstring: test
        for module in modules
        for test in doctest.DocTestFinder().find(module)
        if test.examples
    }
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    for test in tests.values():
        # An example imports all that it uses, as a reader who copies it must.
        test.globs = {}
        runner.run(test)
    documented = {thing.__doc__ for thing in CALLABLES if ">>>" in thing.__doc__}
    assert documented <= set(tests)
    assert runner.failures == 0


def test_each_public_module_has_a_page_of_its_own():
    paths = set(ROOT.glob("docs/reference/*.md")) - {MAP}
    pages = [path.read_text() for path in paths]
    shown = sorted(re.fullmatch(r"::: (\S+)\n(    .*\n)*", page)[1] for page in pages)
    assert shown == sorted(module.__name__ for module in MODULES if module.__all__)


def test_the_map_links_each_modules_page():
    linked = set(re.findall(r"\]\((\w+\.md)\)", MAP.read_text("utf-8")))
    assert linked | {MAP.name} == {path.name for path in MAP.parent.glob("*.md")}


def test_the_root_page_lists_all_that_no_other_page_has():
    elsewhere = {id(thing) for path, thing in exports() if path.count(".") > 1}
    page = (ROOT / "docs/reference/pencilgames.md").read_text()
    assert set(re.findall(r"- (\w+)", page)) == {
        name
        for name in pencilgames.__all__
        if id(thing := getattr(pencilgames, name)) not in elsewhere
        and not inspect.ismodule(thing)
    }


@pytest.mark.parametrize("page", MANUAL, ids=lambda path: path.name)
def test_a_page_links_each_name_that_it_mentions(page):
    prose = re.sub(r"(?ms)^```.*?^```$|^#[^\n]*", "", page.read_text("utf-8"))
    mentioned = set(re.findall(r"`([\w.]+)`", prose)) & set(linkable_names())
    assert {name for name in mentioned if f"[`{name}`]" not in prose} == set()
