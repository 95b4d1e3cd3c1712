"""Importing the code that a user has named. No name from a file may come here."""

import hashlib
import importlib
import importlib.util
import os
import sys
from pathlib import Path
from types import ModuleType


def import_source(source: str, folder: str) -> ModuleType:
    """Import a path that ends in `.py`, or else a module, as seen from a folder."""
    if source.endswith(".py"):
        path = Path(folder, source)
        sys.path.insert(0, str(path.parent))
        return run_file(path)
    # As `python -m` does, look in the current folder.
    sys.path.append(folder)
    return importlib.import_module(source)


def run_file(path: Path) -> ModuleType:
    # The file's own name could be that of a module which is already imported.
    name = "_bot_" + hashlib.sha256(os.fsencode(path)).hexdigest()[:16]
    spec = importlib.util.spec_from_file_location(
        name, path, submodule_search_locations=[str(path.parent)]
    )
    assert spec is not None
    assert spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
