"""Running code under release 0.2.0, which is taken from this repository's history."""

import atexit
import functools
import io
import os
import pickle
import shutil
import subprocess
import sys
import tarfile
import tempfile

from tests.support.processes import ROOT

RELEASE = "f3b9371"
_SERVER = """
import pickle, sys
names = {}
exec(sys.argv[1], names)
while True:
    try:
        name, arguments = pickle.load(sys.stdin.buffer)
    except EOFError:
        break
    pickle.dump(names[name](*arguments), sys.stdout.buffer)
    sys.stdout.flush()
"""


@functools.cache
def _released_source():
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    archive = subprocess.check_output(["git", "archive", RELEASE, "src"], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        tar.extractall(folder, filter="data")
    return os.path.join(folder, "src")


class Interpreter:
    """A Python that has run some code, and calls its functions on request."""

    def __init__(self, code, *, released):
        source = _released_source() if released else str(ROOT / "src")
        self._process = subprocess.Popen(
            [sys.executable, "-c", _SERVER, code],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": source},
        )

    def call(self, name, *arguments):
        pickle.dump((name, arguments), self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)
