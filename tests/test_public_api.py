"""The public names, signatures and flags. Run this module to list them again."""

import inspect
import re
from pathlib import Path

import pytest

# Finding the public names imports the adapters.
pytest.importorskip("pettingzoo")
pytest.importorskip("pyspiel")

from pencilgames.cli._main import COMMANDS, parser_of
from tests.support.names import has_public_constructor, is_ours, public_things

pytestmark = pytest.mark.extras


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature(
        [
            each.replace(annotation=each.empty)
            for each in parameters
            if not each.name.startswith("_")
        ]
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
    for name in COMMANDS:
        flags = re.findall(r"--[a-z-]+", parser_of(name).format_usage())
        lines |= {f"pencilgames {name} {flag}" for flag in flags}
    return sorted(lines)


SNAPSHOT = Path(__file__).with_name("public_api.txt")


def test_the_snapshot_lists_exactly_what_is_public():
    assert SNAPSHOT.read_text().splitlines() == listing()


def test_a_positional_pattern_binds_only_public_fields():
    private = [
        f"{path}.{name}"
        for path, thing in public_things()
        if inspect.isclass(thing)
        for name in getattr(thing, "__match_args__", ())
        if name.startswith("_")
    ]
    assert private == []


if __name__ == "__main__":
    SNAPSHOT.write_text("".join(f"{line}\n" for line in listing()))
