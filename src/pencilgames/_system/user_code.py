"""Importing the code that a user has named. No name from a file may come here."""

import hashlib
import importlib
import importlib.util
import os
import sys
from collections.abc import Sequence
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path
from types import ModuleType

# The files that games have been loaded from, by the names of their modules.
game_files: dict[str, str] = {}


def import_source(source: str, folder: str) -> ModuleType:
    """Import a path that ends in `.py`, or else a module, as seen from a folder."""
    if is_python_file(source):
        path = Path(folder, source)
        # It goes first, so that the file's own neighbours are the ones that it finds.
        sys.path[:] = dict.fromkeys([str(path.parent), *sys.path])
        return run_file(path)
    # As `python -m` does, look in the current folder.
    _add_to_path(folder)
    return importlib.import_module(source)


def _add_to_path(folder: str) -> None:
    if folder not in sys.path:
        sys.path.append(folder)


def file_of(source: str) -> str | None:
    """The file that `import_source` would run, if there is one. Nothing is run."""
    if is_python_file(source):
        return source
    folders: Sequence[str] = [*sys.path, os.getcwd()]
    spec = None
    importlib.invalidate_caches()
    for part in source.split("."):
        if not (spec := PathFinder.find_spec(part, folders)):
            return None
        folders = [os.path.join(each, part) for each in folders]
    return spec.origin if spec else None


def is_python_file(path: str) -> bool:
    return path.lower().endswith(".py")


def run_file(path: Path, name: str | None = None) -> ModuleType:
    """Run a file as a module, by default under a name that no other module has."""
    # As a package, it can import its neighbours with a leading dot.
    package = None if name else [str(path.parent)]
    name = name or "_user_" + hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
    loader = SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(
        name, path, loader=loader, submodule_search_locations=package
    )
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


def import_game_source(source: str) -> ModuleType:
    """Import a game's module, in such a way that its states can reach a worker."""
    if not is_python_file(source):
        return import_source(source, os.getcwd())
    path = Path(source).absolute()
    # At the front of the path, its neighbours could hide the modules that workers need.
    _add_to_path(str(path.parent))
    # Under its own name, it is the same module that a bot beside it would import.
    found = None if "." in path.stem else _origin_of(path.stem)
    module = run_file(path, path.stem if found == str(path) else None)
    game_files[module.__name__] = str(path)
    return module


def _origin_of(module: str) -> str | None:
    importlib.invalidate_caches()
    if module in sys.modules:
        return getattr(sys.modules[module], "__file__", None)
    spec = importlib.util.find_spec(module)
    return spec.origin if spec else None


class OwnImports:
    """Keeps the modules beside one bot apart from those of another in this process.

    Enter it whenever that bot's code runs. Two bots may each have a `helpers.py`.
    """

    def __init__(self) -> None:
        self._path = list(sys.path)
        self._modules: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        self._usual_path, sys.path[:] = list(sys.path), self._path
        self._usual_modules = set(sys.modules)
        sys.modules.update(self._modules)

    def __exit__(self, *_: object) -> None:
        self._path, sys.path[:] = list(sys.path), self._usual_path
        # The current folder and the game's may be on the usual path, but not first.
        folders = [each for each in self._path if each not in sys.path] + self._path[:1]
        new = sys.modules.keys() - self._usual_modules
        own = {name for name in new if "." not in name and _is_in(folders, name)}
        self._modules = {
            name: sys.modules.pop(name) for name in new if name.split(".")[0] in own
        }


def _is_in(folders: Sequence[str], module: str) -> bool:
    found = PathFinder.find_spec(module, folders)
    loaded = getattr(sys.modules[module], "__spec__", None)
    return bool(found and loaded and found.origin == loaded.origin)
