"""The public names, signatures and flags, which no later release may break."""

import inspect
import re
from pathlib import Path

import pytest

# Finding the public names imports the adapters.
pytest.importorskip("pettingzoo")
pytest.importorskip("pyspiel")

from pencilgames.cli._arguments import Parser
from pencilgames.cli._main import _COMMANDS
from tests.support.names import has_public_constructor, is_ours, public_things

pytestmark = pytest.mark.extras


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature(
        [each.replace(annotation=each.empty) for each in parameters]
    )
    return str(bare)


def described(path, thing):
    if inspect.isfunction(thing) or (inspect.ismethod(thing) and is_ours(thing)):
        return path + signature(thing)
    if not inspect.isclass(thing):
        return path
    if issubclass(thing, Exception):
        bases = " ".join(base.__name__ for base in thing.__mro__[1:-3])
        path = f"{path} is {bases or 'Exception'}"
    return path + signature(thing.__init__) if has_public_constructor(thing) else path


def listing():
    lines = {described(*each) for each in public_things()}
    for name, command in _COMMANDS.items():
        parser = Parser(name, "", "")
        command.add_arguments(parser)
        flags = re.findall(r"--[a-z-]+", parser.format_usage())
        lines |= {f"pencilgames {name} {flag}" for flag in flags}
    return sorted(lines)


LISTED = Path(__file__).with_name("public_api.txt").read_text().splitlines()


def extends(new, old):
    """Whether a signature only adds optional keywords to the end of another."""
    added = new.removeprefix(old.removesuffix(")"))
    keywords = r"(, \*)?(, \w+=(\([^)]*\)|[^,]+))+\)"
    return new == old or (added != new and bool(re.fullmatch(keywords, added)))


def test_everything_public_is_listed():
    assert sorted(set(listing()) - set(LISTED)) == []


def test_everything_that_was_ever_listed_still_works():
    current = listing()
    assert [
        old for old in LISTED if not any(extends(new, old) for new in current)
    ] == []


def test_what_counts_as_extending_a_signature():
    assert extends("f(a, *, b=1, c=(0, 50))", "f(a)")
    for new in ("f(a, b)", "f(a, *, b)", "f(ab=1)", "f()", "g(a)"):
        assert not extends(new, "f(a)")
