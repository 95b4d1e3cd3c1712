"""Check the built reference for private names, garbled types and lost constructors."""

import html
import re
import sys
from pathlib import Path

PRIVATE = re.compile(r"staticmethod\(|attrs\.field|(?<![\w\]])_[A-Za-z]\w*")
# A type with two lists of arguments, such as `Callable[[S], str][Any]`.
GARBLED_TYPE = re.compile(r"\]\[[A-Z]\w*\]")
LISTING = Path(__file__).resolve().parents[1] / "tests/public_api.txt"


def visible_text(page: Path) -> str:
    article = page.read_text("utf-8").partition("<article")[2].partition("</article")[0]
    tooltips = " ".join(re.findall(r'title="([^"]*)"', article))
    return html.unescape(re.sub(r"<[^>]*>", "", article) + " " + tooltips)


def faults(folder: Path) -> list[str]:
    text = " ".join(map(visible_text, sorted(folder.glob("*/index.html"))))
    found = [f"{name} is shown" for name in sorted(set(PRIVATE.findall(text)))]
    found += [f"a type ends in {end}" for end in GARBLED_TYPE.findall(text)]
    classes = re.findall(r"(?m)\.([A-Z]\w+)\(self, (?:\*, )?(\w+)", LISTING.read_text())
    for name, first in classes:
        if not re.search(rf"\b{name}\(\s*(\*,\s*)?{first}: ", text):
            found.append(f"{name} shows no constructor")
    return found


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
