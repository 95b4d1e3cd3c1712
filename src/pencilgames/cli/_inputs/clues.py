"""Reading a puzzle's file: its numbered clues and its line of lengths."""

import re

from pencilgames._core.errors import NotationError
from pencilgames._text.typed import plain_characters
from pencilgames.puzzles._solve import LONGEST_CLUE

_NUMBERS = r"[\[({]?\s*\d{1,3}(?:(?:[\s,;/&-]|and)+\d{1,3})+\s*[\])}]?"
_LABEL = r"[^\d:]{0,80}\b(?:lengths?|letters|sizes)\b[^\d:]{0,80}:?"
_LENGTHS = re.compile(rf"(?i)({_LABEL})?[\s*_`]*({_NUMBERS})[\s*_`.]*(?:letters\.?)?")
_CLUE = re.compile(
    r"(?i)(?:(?:clue|turn|move|word) *)?[#(\[]?(\d{1,3})"
    r"(?:\** ?[.):\]|\N{EM DASH}-]\**|,|\s|$)\s*(.*)"
)
_DECORATION = " \t>|*`\N{BULLET}-"
_LONGEST_LINE = 2000


def read_puzzle(text: str) -> tuple[list[str], list[int]]:
    """Read numbered clues and a line of lengths. Skip a title, or a note set apart."""
    clues: list[tuple[int, str]] = []
    lengths: list[list[int]] = []
    is_in_clue = False
    for number, raw in enumerate(text.splitlines(), 1):
        if len(raw) > _LONGEST_LINE:
            raise NotationError(f"line {number} has over {_LONGEST_LINE:,} characters")
        line = plain_characters(raw).strip(_DECORATION)
        if _is_lengths(line, next_clue=len(clues) + 1):
            lengths.append([int(each) for each in re.findall(r"\d+", line)])
            is_in_clue = False
        elif (found := _CLUE.fullmatch(line)) and not _is_title(line, bool(clues)):
            clues.append((int(found[1]), found[2].strip(_DECORATION)))
            is_in_clue = True
        elif is_in_clue and line and not re.match(r"#|//|(?i:answer|.*length)", line):
            clues[-1] = clues[-1][0], f"{clues[-1][1]} {line}".strip()
            if len(clues[-1][1]) > LONGEST_CLUE:
                limit = f"{LONGEST_CLUE:,} characters"
                raise NotationError(f"line {number}: a clue has over {limit}")
        else:
            is_in_clue = False

    if not clues:
        raise NotationError("there are no numbered clues, such as '1. A tree'")
    if len(lengths) != 1:
        raise NotationError(
            f"there must be one line of lengths, such as 'Lengths: 2, 3, 5', "
            f"but there are {len(lengths)}"
        )
    if (count := len(lengths[0])) != len(clues):
        raise NotationError(f"there are {len(clues)} clues, but {count} lengths")
    return _in_order(clues), lengths[0]


def _is_lengths(line: str, next_clue: int) -> bool:
    found = _LENGTHS.fullmatch(line)
    if not found:
        return False
    # "4 - 10" is the fourth clue, which happens to be a number.
    numbers = re.findall(r"\d+", line)
    return bool(found[1]) or len(numbers) > 2 or int(numbers[0]) != next_clue


def _is_title(line: str, has_begun: bool) -> bool:
    """Whether a line only happens to start with a number, as "11 clues" does."""
    return not has_begun and bool(re.match(r"(?!1\s)\d+\s+\w", line))


def _in_order(clues: list[tuple[int, str]]) -> list[str]:
    numbers = [number for number, _ in clues]
    # Markdown lets every item of a list be numbered 1.
    if set(numbers) != {1}:
        for wanted in range(1, len(clues) + 1):
            if numbers.count(wanted) != 1:
                count = numbers.count(wanted) or "no"
                raise NotationError(f"there are {count} clues numbered {wanted}")
        clues = sorted(clues)
    return ["" if not clue.strip("?_. ") else clue for _, clue in clues]
