"""The public names, signatures and flags, which no later release may break."""

import inspect
import re
from pathlib import Path

from pencilgames.cli._arguments import Parser
from pencilgames.cli._main import _COMMANDS
from tests.support.names import is_ours, public_things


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
    has_constructor = is_ours(vars(thing).get("__init__")) and thing.__name__ != "State"
    return path + signature(thing.__init__) if has_constructor else path


def listing():
    lines = {described(*each) for each in public_things()}
    for name, command in _COMMANDS.items():
        parser = Parser(name, "", "")
        command.add_arguments(parser)
        flags = re.findall(r"--[a-z-]+", parser.format_usage())
        lines |= {f"pencilgames {name} {flag}" for flag in flags}
    return sorted(lines)


def test_the_public_surface_is_as_listed():
    listed = Path(__file__).with_name("public_api.txt").read_text().splitlines()
    assert listing() == listed
