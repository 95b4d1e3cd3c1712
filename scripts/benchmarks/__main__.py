"""Run the benchmarks that are named, or all of them. Each prints a table."""

import os
import platform
import sys
from importlib.metadata import version

from scripts.benchmarks import (
    arena,
    evaluations,
    footprint,
    growth,
    isolation,
    lexicons,
    measuring,
    playouts,
    puzzles,
    ratings,
    repeats,
    search,
    solving,
    strength,
    training,
)

PARTS = {
    "playouts": playouts,
    "training": training,
    "search": search,
    "evaluations": evaluations,
    "solving": solving,
    "measuring": measuring,
    "ratings": ratings,
    "repeats": repeats,
    "puzzles": puzzles,
    "footprint": footprint,
    "growth": growth,
    "arena": arena,
    "isolation": isolation,
    "lexicons": lexicons,
    "strength": strength,
}

if __name__ == "__main__":
    names = sys.argv[1:] or PARTS
    if not set(names) <= set(PARTS):
        sys.exit(f"the benchmarks are {', '.join(PARTS)}")
    packages = ("pencilgames", "attrs", "open-spiel", "pettingzoo", "easyAI")
    print(
        "Python", platform.python_version(), platform.machine(), os.cpu_count(), "cores"
    )
    print(", ".join(f"{name} {version(name)}" for name in packages))
    for name in names:
        print(f"\n{name}")
        for row in PARTS[name].rows():
            print("|", " | ".join(row), "|", flush=True)
