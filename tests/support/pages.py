"""Run the examples of a Markdown page in order, in the current folder.

It needs only the standard library, so that it also runs beside a bare install.
"""

import code
import doctest
import re
import shlex
import subprocess
import sys
import types
from pathlib import Path

FENCE = re.compile(r"^```(\w*)([^\n]*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
SNIPPET = re.compile(r'--8<-- "(.+)"\n')
ROOT = Path(__file__).parents[2]
FLAGS = doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1


def blocks_of(path):
    """Yield each block's language, settings and text, with any included file read."""
    for language, settings, text in FENCE.findall(path.read_text("utf-8")):
        if included := SNIPPET.fullmatch(text):
            text = (ROOT / included[1]).read_text("utf-8")
        yield language, settings, text


class _Console(code.InteractiveConsole):
    """Reads lines as the prompt does. The examples are run elsewhere."""

    def runcode(self, code):
        pass

    def showsyntaxerror(self, *_, **__):
        raise


def paste_at_the_prompt(text):
    """Raise `SyntaxError` if an interactive console would."""
    console = _Console()
    for line in [*text.splitlines(), ""]:
        console.push(line)


def run_session(text, names, where):
    test = doctest.DocTestParser().get_doctest(text, names, where, where, 0)
    runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
    failed, _ = runner.run(test, clear_globs=False)
    names.update(test.globs)
    assert not failed, f"{where}: an example gives something else"


def output_of(command):
    program, *arguments = shlex.split(command)
    assert program == "pencilgames", f"can't run {command}"
    return subprocess.run(
        [sys.executable, "-m", program, *arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ).stdout


def run_commands(text, where):
    for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        output = output_of(command)
        same = doctest.OutputChecker().check_output(expected, output, FLAGS)
        assert same, f"{where}: {command} prints\n{output}"


def run_page(path):
    """Return how many blocks were run."""
    sys.path.insert(0, "")
    # The examples are the main module, so that their classes can be pickled.
    sys.modules["__main__"] = types.ModuleType("__main__")
    names, count = vars(sys.modules["__main__"]), 0
    for language, settings, text in blocks_of(path):
        if title := re.search(r'title="(.+)"', settings):
            Path(title[1]).parent.mkdir(parents=True, exist_ok=True)
            Path(title[1]).write_text(text, "utf-8")
        if language == "pycon":
            run_session(text, names, path.name)
        elif language == "python":
            exec(compile(text, path.name, "exec"), names)
        elif language == "console":
            run_commands(text, path.name)
        else:
            # The `package` nox task runs the install line, and CI the test line.
            assert title or language == "sh", f"{path.name}: a block is never run"
            continue
        count += 1
    return count


if __name__ == "__main__":
    print(run_page(Path(sys.argv[1])), "blocks ran")
