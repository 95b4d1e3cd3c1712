import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MANUAL = sorted(p for p in ROOT.glob("docs/**/*.md") if "node_modules" not in p.parts)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def python(*arguments, env=None, **options):
    """Run Python to its end, and return what it printed."""
    result = subprocess.run(
        [sys.executable, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=300,
        env=os.environ | {"PYTHONPATH": str(ROOT)} | (env or {}),
        **options,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def eventually(condition):
    """Wait for another process. The limit only keeps a failure from hanging."""
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.02)
    return False


def has_ended(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True)
    return state.stdout.strip()[:1] in (b"", b"Z")
