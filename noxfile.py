"""The project's tasks. CI runs `tests`, and then all that are tagged `check`."""

import os
import re
import shutil
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

import nox

nox.options.default_venv_backend = "uv|virtualenv"

# The tests start hundreds of interpreters, which must not each compile everything.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
# A user's output is buffered, so the tests' must be too.
os.environ.pop("PYTHONUNBUFFERED", None)

ROOT = Path(__file__).parent
PROJECT = nox.project.load_toml("pyproject.toml")
OLDEST_PYTHON, *NEWER_PYTHONS = nox.project.python_versions(PROJECT)
PYTEST = ("pytest", "-q", "--numprocesses=auto", "--maxprocesses=4")
QUICK_WITH_NO_EXTRAS = "not slow and not extras"


def install(session: nox.Session, group: str, *others: str) -> None:
    """Install a dependency group, and whatever else is named."""
    session.install(*nox.project.dependency_groups(PROJECT, group), *others)


@nox.session
def tests(session: nox.Session) -> None:
    """Test the library and the manual's examples, on the Python at hand."""
    install(session, "tests", "-e.")
    session.run(*PYTEST, "-m", "not slow", *session.posargs)


@nox.session(tags=["check"])
def slow(session: nox.Session) -> None:
    """Run the few tests that can't be made quick."""
    install(session, "tests", "-e.")
    session.run(*PYTEST, "-m", "slow", *session.posargs)


@nox.session(tags=["check"])
def lint(session: nox.Session) -> None:
    """Check style and the layers of imports."""
    install(session, "lint", "-e.")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("lint-imports")


@nox.session(tags=["check"])
def typing(session: nox.Session) -> None:
    """Check the source's types."""
    install(session, "typing", "-e.")
    session.run("mypy")
    session.run("mypy", "--platform", "win32")
    # This fails unless every public name has a type that any checker would agree on.
    session.run(
        "pyright", "--verifytypes", "pencilgames", "--ignoreexternal", silent=True
    )


def npm(session: nox.Session, *arguments: str) -> None:
    """Run npm where the playground keeps its tooling."""
    with session.chdir("docs/playground"):
        session.run("npm", *arguments, external=True)


def build_site(session: nox.Session) -> None:
    """Build the manual, with the playground's runtime if Node is there to fetch it."""
    session.run("mkdocs", "build", "--strict")
    session.run("python", "scripts/check_reference.py", "site/reference")
    if not shutil.which("npm"):
        session.warn("Node is not installed, so the playground's runtime is left out")
        return
    npm(
        session,
        "install",
        "--no-package-lock",
        "--no-audit",
        "--no-fund",
        "--ignore-scripts",
    )
    session.run("python", "scripts/add_playground_runtime.py")
    npm(session, "run", "bundle")


@nox.session(tags=["check"])
def docs(session: nox.Session) -> None:
    """Build the manual."""
    install(session, "docs", "-e.")
    build_site(session)


@nox.session(tags=["check"])
def browser(session: nox.Session) -> None:
    """Check the JavaScript, and drive the playground and the replay in Chromium."""
    chromium = (
        os.environ.get("CHROMIUM")
        or shutil.which("chromium")
        or shutil.which("google-chrome")
    )
    if not (shutil.which("npm") and chromium):
        session.skip(
            "Node or Chromium is not installed, so the playground is not tested"
        )
    install(session, "browser", "-e.")
    build_site(session)
    npm(session, "run", "check")
    session.run("pytest", "-q", "tests/browser", env={"CHROMIUM": chromium})


@nox.session(default=False)
def serve(session: nox.Session) -> None:
    """Build the manual, and serve it to this machine on port 8000."""
    install(session, "docs", "-e.")
    build_site(session)
    session.run("python", "-m", "http.server", "--bind", "127.0.0.1", "-d", "site")


@nox.session(python=False, tags=["check"])
def workflows(session: nox.Session) -> None:
    """Check the GitHub workflows."""
    if not shutil.which("actionlint"):
        session.skip("actionlint is not installed")
    files = sorted(Path(".github/workflows").glob("*.yml"))
    session.run("actionlint", *files, external=True)


@nox.session(tags=["check"])
def package(session: nox.Session) -> None:
    """Build the distributions, and use the wheel as a newcomer would."""
    install(session, "package")
    shutil.rmtree("dist", ignore_errors=True)
    session.run("python", "-m", "build", silent=True)
    [sdist], [wheel] = ROOT.glob("dist/*.tar.gz"), ROOT.glob("dist/*.whl")
    session.run("twine", "check", "--strict", sdist, wheel)
    with tarfile.open(sdist) as tar, zipfile.ZipFile(wheel) as zip_file:
        for names in (tar.getnames(), zip_file.namelist()):
            for needed in ("/data/SCOWL-NOTICE.txt", "/LICENSE", "/py.typed"):
                if not any(name.endswith(needed) for name in names):
                    session.error(f"a distribution lacks {needed}")
        [metadata] = (n for n in zip_file.namelist() if n.endswith("/METADATA"))
        if links := re.findall(rb"\]\((?!https?:)[^)]*", zip_file.read(metadata)):
            session.error(f"these links would be dead on PyPI: {links}")

    with tempfile.TemporaryDirectory() as folder, session.chdir(folder):
        session.run("python", "-m", "venv", "clean")
        python = Path(folder, "clean/bin/python")
        session.run(python, "-m", "pip", "install", wheel, external=True, silent=True)
        pages = ROOT / "tests/support/pages.py"
        session.run(python, "-I", pages, ROOT / "README.md", external=True)
        program = shutil.copy(ROOT / "tests/users_program.py", folder)
        session.run(python, program, external=True)
        session.run("mypy", "--strict", "--python-executable", python, program)

        session.log("Following the README's install line in the unpacked sdist")
        session.run("tar", "-xf", sdist, external=True)
        line = re.findall(r"```sh\n(.*)", (ROOT / "README.md").read_text("utf-8"))[0]
        source = sdist.name.removesuffix(".tar.gz")
        played = subprocess.run(
            line,
            shell=True,
            cwd=source,
            input="beige\n",
            capture_output=True,
            text=True,
        )
        if played.returncode or "O plays" not in played.stdout:
            session.error(played.stdout + played.stderr)


@nox.session(tags=["check"])
def installed(session: nox.Session) -> None:
    """Run the two examples on the wheel, and bundle it by PyInstaller and by zipapp."""
    install(session, "installed", ".", "docs/examples/connect-four")
    examples = "docs/examples/service.py", "docs/examples/connect-four/connect_four.py"
    session.run("mypy", "--strict", "--config-file=", *examples)
    session.run(*PYTEST, "tests/installed", *session.posargs)


@nox.session(python=NEWER_PYTHONS[-1], tags=["check"])
def newest(session: nox.Session) -> None:
    """Run the quick tests with the newest Python that we declare."""
    install(session, "core-tests", "-e.")
    session.run(*PYTEST, "-m", f"{QUICK_WITH_NO_EXTRAS} and not processes")


@nox.session(python=OLDEST_PYTHON, tags=["check"])
def oldest(session: nox.Session) -> None:
    """Run the quick tests with the oldest Python and attrs that we declare."""
    [attrs] = PROJECT["project"]["dependencies"]
    install(session, "core-tests", "-e.", attrs.replace(">=", "=="))
    session.run(*PYTEST, "-m", f"{QUICK_WITH_NO_EXTRAS} and not processes")


@nox.session(python=NEWER_PYTHONS, default=False)
def core(session: nox.Session) -> None:
    """Run the quick tests that need no framework, with those that start processes."""
    install(session, "core-tests", "-e.")
    session.run(*PYTEST, "-m", QUICK_WITH_NO_EXTRAS)


@nox.session(default=False)
def thorough(session: nox.Session) -> None:
    """Run the property tests on fresh examples, a thousand for each."""
    install(session, "tests", "-e.")
    session.run(
        *PYTEST, "tests/properties", "--hypothesis-profile=thorough", "--timeout=3000"
    )


@nox.session(default=False)
def bench(session: nox.Session) -> None:
    """Measure us beside the peers. Name parts after `--` to run only those."""
    install(session, "bench", "-e.")
    session.run("python", "-m", "scripts.benchmarks", *session.posargs)


# pip obeys a machine's own choice of PyTorch build, which uv would not see.
@nox.session(default=False, venv_backend="venv")
def train(session: nox.Session) -> None:
    """Run the training guide's script. Give a number of steps after `--`."""
    install(session, "training", ".")
    session.run("python", "docs/examples/train.py", *session.posargs)


@nox.session(default=False)
def lexicons(session: nox.Session) -> None:
    """Rebuild the bundled lexicons from Debian's scowl package."""
    session.run("python", "scripts/build_lexicons.py", *session.posargs)


@nox.session(default=False)
def prove(session: nox.Session) -> None:
    """Prove that X wins Pigpen, and check each proof. Name variants after `--`."""
    session.install("-e.")
    variants = [
        f"{a}-{b}" for a in ("standard", "common") for b in ("basic", "advanced")
    ]
    for variant in session.posargs or variants:
        path = f"build/proofs/{variant}.json.gz"
        session.run("python", "scripts/prove.py", variant, path)
        session.run("python", "scripts/check_proof.py", path)


@nox.session(default=False)
def data(session: nox.Session) -> None:
    """Rebuild the fitted values, the books, the exams and the level openings."""
    session.install("-e.", "numpy")
    session.run("python", "scripts/build_data.py", *session.posargs)


@nox.session(default=False)
def pictures(session: nox.Session) -> None:
    """Redraw the manual's pictures."""
    session.install("-e.")
    session.run("python", "scripts/draw_pictures.py")
