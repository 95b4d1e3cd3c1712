"""Rules of the source's layout that import-linter can't see."""

import ast
from pathlib import Path

import pytest

import pencilgames
from tests.support.processes import ROOT

FILES = sorted(Path(pencilgames.__file__).parent.rglob("*.py"))
# These belong to the standard library, or are hooks that a framework names.
FOREIGN = {"_exit", "_replace", "_asdict", "_fields"}
FOREIGN |= {"_was_dead_step", "_accumulate_rewards"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__")


@pytest.mark.parametrize("path", FILES, ids=lambda path: "/".join(path.parts[-2:]))
def test_no_file_reads_another_files_private_fields(path):
    nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    own = {node.attr for node in attributes if ast.unparse(node.value) == "self"}
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    own |= {ast.unparse(n.target) for n in nodes if isinstance(n, ast.AnnAssign)}
    assert {node.attr for node in attributes if is_private(node.attr)} <= own | FOREIGN


@pytest.mark.parametrize(
    "path",
    [
        path
        for path in sorted(ROOT.glob("docs/**/*.py"))
        if "node_modules" not in path.parts
    ],
    ids=lambda path: path.name,
)
def test_our_own_applications_use_no_private_name(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            dotted = [
                getattr(node, "module", None) or "",
                *(a.name for a in node.names),
            ]
            names += ".".join(dotted).split(".")
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) != "self":
            names.append(node.attr)
    assert list(filter(is_private, names)) == []
