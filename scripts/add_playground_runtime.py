"""Copy Pyodide, the editor and the wheel into the built site, for the playground."""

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
    shutil.copy(PACKAGES / "codejar/dist/codejar.js", RUNTIME)
    for name in ("codejar", "prismjs"):
        shutil.copy(PACKAGES / name / "LICENSE", RUNTIME / f"LICENSE-{name}.txt")
    # Prism is not a module, and unless told otherwise it would colour the whole page.
    parts = [
        PACKAGES / f"prismjs/components/prism-{name}.min.js"
        for name in ("core", "python")
    ]
    texts = [part.read_text("utf-8") for part in parts]
    module = ["window.Prism = { manual: true };", *texts, "export default Prism;"]
    (RUNTIME / "prism.js").write_text("\n".join(module), "utf-8")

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
