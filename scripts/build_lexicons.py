"""Rebuild the bundled lexicons and their notice from Debian's `scowl` package."""

import argparse
import gzip
import re
import sys
from pathlib import Path

DATA = Path(__file__).resolve().parents[1] / "src/pencilgames/pigpen/data"
LARGEST_SIZE = {"standard": 80, "common": 50}
SPELLINGS = ("english", "american", "british", "variant_1")
# Three are offensive, and the last is an abbreviation.
LEFT_OUT = {"fag", "fagged", "geechee", "hhd"}
PREFACE = """\
The word lists standard.txt and common.txt are extracts from SCOWL 2020.12.07
(Spell Checker Oriented Word Lists). SCOWL's own notice follows.

"""


def words_up_to(folder: Path, size: int) -> list[str]:
    words = set()
    for spelling in SPELLINGS:
        for path in folder.glob(f"{spelling}-words.*"):
            if int(path.suffix[1:]) <= size:
                words.update(re.findall(rb"(?m)^[a-i]{2,}$", path.read_bytes()))
    return sorted(word.upper() for word in {w.decode() for w in words} - LEFT_OUT)


def notice(readme: Path) -> str:
    text = gzip.decompress(readme.read_bytes()).decode()
    section = text[text.index("COPYRIGHT, SOURCES, and CREDITS:") :]
    return PREFACE + section[: section.index("FUTURE PLANS:")].rstrip() + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=Path, default=Path("/usr/share"))
    share = parser.parse_args().share
    folder, readme = share / "dict/scowl", share / "doc/scowl/README.gz"
    if not (folder.is_dir() and readme.is_file()):
        sys.exit(f"{folder} or {readme} is missing: install Debian's scowl package")
    for name, size in LARGEST_SIZE.items():
        words = words_up_to(folder, size)
        path = DATA / f"{name}.txt"
        # Saved games and action numbers depend on a name keeping its words.
        if path.exists() and path.read_text().split() != words:
            sys.exit(f"this SCOWL gives other words for {name}: use 2020.12.07")
        path.write_text("\n".join(words) + "\n", newline="\n")
        print(f"{name}: {len(words)} words")
    (DATA / "SCOWL-NOTICE.txt").write_text(notice(readme), "utf-8", newline="\n")


if __name__ == "__main__":
    main()
