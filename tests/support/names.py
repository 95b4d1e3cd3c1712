"""The library's public names, found by importing it."""

import importlib
import inspect
import pkgutil

import pencilgames

MODULES = [
    pencilgames,
    *(
        importlib.import_module(each.name)
        for each in pkgutil.walk_packages(pencilgames.__path__, "pencilgames.")
        if "._" not in each.name
    ),
]
PUBLIC_DUNDERS = ("__call__", "__or__", "__sub__")


def is_ours(thing):
    return getattr(thing, "__module__", "").startswith("pencilgames")


def exports():
    """Yield the path and the object of each name in a module's __all__."""
    for module in MODULES:
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def public_things():
    """Yield each public name with its object, members of classes included."""
    for path, thing in exports():
        yield path, thing
        if inspect.isclass(thing):
            for base in filter(is_ours, thing.__mro__):
                for member in vars(base):
                    if member[0] != "_" or member in PUBLIC_DUNDERS:
                        yield f"{path}.{member}", getattr(thing, member)


def linkable_names():
    """Map each name that means only one thing to its entry in the reference."""
    paths = {}
    for path, thing in exports():
        if not inspect.ismodule(thing):
            for name in (path.rpartition(".")[2], path.removeprefix("pencilgames.")):
                paths.setdefault(name, {})[id(thing)] = path
    # These are also the names of fields and of parts of commands.
    ambiguous = {"scores", "main", "hint", "load", "records"}
    return {
        name: next(iter(found.values()))
        for name, found in paths.items()
        if len(found) == 1 and name not in ambiguous
    }


def has_public_constructor(cls):
    is_private = cls.__name__ in ("State", "Answers")
    return is_ours(vars(cls).get("__init__")) and not is_private
