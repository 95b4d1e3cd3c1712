"""Importing the code that a user has named, such as a bot or a game.

These functions run code, so never give them a name that was read from a file.
"""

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
        # The file's folder goes first on the path, so that it imports its own
        # neighbours. The dict drops any duplicates.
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
        spec = PathFinder.find_spec(part, folders)
        if not spec:
            return None
        folders = [os.path.join(each, part) for each in folders]
    return spec.origin if spec else None


def is_python_file(path: str) -> bool:
    return path.lower().endswith(".py")


def run_file(path: Path, name: str | None = None) -> ModuleType:
    """Run a file as a module, by default under a name that no other module has."""
    package_folders = None
    if not name:
        name = "_user_" + hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
        # As a package, the file can import its neighbours with a leading dot.
        package_folders = [str(path.parent)]
    loader = SourceFileLoader(name, str(path))
    spec = importlib.util.spec_from_file_location(
        name, path, loader=loader, submodule_search_locations=package_folders
    )
    assert spec is not None
    module = importlib.util.module_from_spec(spec)
    sys.modules[name] = module
    loader.exec_module(module)
    return module


def import_game_source(source: str) -> ModuleType:
    """Import a game's module, in such a way that its states can reach a worker."""
    if not is_python_file(source):
        return import_source(source, os.getcwd())
    path = Path(source).absolute()
    # The folder goes last on the path, or it could hide modules that workers need.
    _add_to_path(str(path.parent))
    if "." not in path.stem and _origin_of(path.stem) == str(path):
        # Under its own name, the game is the same module that a bot beside it imports.
        module = run_file(path, path.stem)
    else:
        module = run_file(path)
    game_files[module.__name__] = str(path)
    return module


def _origin_of(module: str) -> str | None:
    """The file that importing a module of this name would give, or `None`."""
    importlib.invalidate_caches()
    if module in sys.modules:
        return getattr(sys.modules[module], "__file__", None)
    spec = importlib.util.find_spec(module)
    return spec.origin if spec else None


class OwnImports:
    """A context manager that gives one bot its own `sys.path` and local modules.

    Enter it whenever that bot's code runs. Two bots in one process may then each have
    a `helpers.py`.
    """

    def __init__(self) -> None:
        self._path = list(sys.path)
        self._modules: dict[str, ModuleType] = {}

    def __enter__(self) -> None:
        self._usual_path = list(sys.path)
        sys.path[:] = self._path
        self._usual_modules = set(sys.modules)
        sys.modules.update(self._modules)

    def __exit__(self, *_: object) -> None:
        self._path = list(sys.path)
        sys.path[:] = self._usual_path
        own_folders = [folder for folder in self._path if folder not in sys.path]
        # The bot's folder is first on its path. It may be on the usual path too, if it
        # is the current folder or the game's.
        own_folders += self._path[:1]
        imported = sys.modules.keys() - self._usual_modules
        top_level = [name for name in imported if "." not in name]
        own = {name for name in top_level if _was_imported_from(own_folders, name)}
        self._modules = {}
        for name in imported:
            package = name.split(".")[0]
            if package in own:
                self._modules[name] = sys.modules.pop(name)


def _was_imported_from(folders: Sequence[str], module: str) -> bool:
    """Whether the loaded module of this name came from one of these folders."""
    found = PathFinder.find_spec(module, folders)
    loaded = getattr(sys.modules[module], "__spec__", None)
    return bool(found and loaded and found.origin == loaded.origin)
