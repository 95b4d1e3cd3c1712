"""The public names, signatures and flags, which no later release may break."""

import importlib
import inspect
import pkgutil
import re
from pathlib import Path

import pencilgames
from pencilgames.cli._arguments import Parser
from pencilgames.cli._main import _COMMANDS
from tests.support.processes import ROOT

MODULES = [
    pencilgames,
    *(
        importlib.import_module(each.name)
        for each in pkgutil.walk_packages(pencilgames.__path__, "pencilgames.")
        if "._" not in each.name
    ),
]


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("pencilgames")


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    bare = inspect.Signature(
        [each.replace(annotation=each.empty) for each in parameters]
    )
    return str(bare)


def public_things():
    """Yield each public name with its object, members of classes included."""
    for module in MODULES:
        for name in module.__all__:
            thing, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path, thing
            if inspect.isclass(thing):
                for base in filter(is_ours, thing.__mro__):
                    for member in vars(base):
                        if member[0] != "_" or member in (
                            "__call__",
                            "__or__",
                            "__sub__",
                        ):
                            yield f"{path}.{member}", getattr(thing, member)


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


def test_every_public_name_has_a_docstring():
    for path, thing in public_things():
        if inspect.isroutine(thing) or isinstance(thing, type | property):
            assert thing.__doc__, path


def test_every_public_name_is_in_the_reference():
    text = "".join(path.read_text() for path in ROOT.glob("docs/reference/*.md"))
    for module in MODULES:
        assert f"::: {module.__name__}\n" in text or not module.__all__
    for name in pencilgames.__all__:
        assert re.search(rf"(- |`|pencilgames\.){name}\b", text), name
