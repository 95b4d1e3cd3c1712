"""Copy Pyodide, the wheel and the editor's licences into the built site."""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from importlib.metadata import files
from pathlib import Path

PACKAGES = Path("docs/playground/node_modules")
RUNTIME = Path("site/playground/runtime")
PYODIDE = ("pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json")


def main() -> None:
    RUNTIME.mkdir(exist_ok=True)
    for pattern in (*PYODIDE, "package.json"):
        for path in (PACKAGES / "pyodide").glob(pattern):
            shutil.copy(path, RUNTIME)
    # The editor's bundle holds these packages, so their licences go with it.
    bundled = (
        "@codemirror/*",
        "@lezer/*",
        "@marijn/*",
        "crelt",
        "style-mod",
        "w3c-keyname",
    )
    licences = [
        path for each in bundled for path in sorted(PACKAGES.glob(f"{each}/LICENSE"))
    ]
    notices = [f"{path.parent.name}\n\n{path.read_text('utf-8')}" for path in licences]
    (RUNTIME / "editor-licences.txt").write_text("\n\n".join(notices), "utf-8")

    with tempfile.TemporaryDirectory() as folder:
        build = [
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "-t",
            "wheel",
            "-d",
            folder,
        ]
        subprocess.run(build, check=True, stdout=subprocess.DEVNULL)
        shutil.copy(next(Path(folder).glob("*.whl")), RUNTIME / "pencilgames.whl")
    with zipfile.ZipFile(RUNTIME / "attrs.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for file in files("attrs") or ():
            if file.suffix != ".pyc":
                wheel.write(str(file.locate()), str(file))


if __name__ == "__main__":
    main()
