"""Reading a puzzle's file: its numbered clues and its line of lengths."""

import re

import attrs

from pencilgames._core.errors import NotationError
from pencilgames._text.typed import plain_characters
from pencilgames.puzzles._solve import LONGEST_CLUE

# Two or more numbers, perhaps in brackets, such as "(2, 3 and 5)".
_NUMBERS = r"[\[({]?\s*\d{1,3}(?:(?:[\s,;/&-]|and)+\d{1,3})+\s*[\])}]?"
# The words that may come before those numbers, such as "Word lengths:".
_LABEL = r"[^\d:]{0,80}\b(?:lengths?|letters|sizes)\b[^\d:]{0,80}:?"
_LENGTHS = re.compile(
    rf"(?i)(?P<label>{_LABEL})?[\s*_`]*{_NUMBERS}[\s*_`.]*(?:letters\.?)?"
)
# A line such as "3. A tree", "Clue 3: A tree" or "(3) A tree".
_CLUE = re.compile(
    r"(?i)(?:(?:clue|turn|move|word) *)?[#(\[]?(?P<number>\d{1,3})"
    r"(?:\** ?[.):\]|\N{EM DASH}-]\**|,|\s|$)\s*(?P<text>.*)"
)
# Before the first clue, a line such as "11 clues" is a title, unless its number is 1.
_TITLE = re.compile(r"(?!1\s)\d+\s+\w")
# A comment, an answer or a remark on the lengths is never the rest of a clue.
_NOTE = re.compile(r"#|//|(?i:answer|.*length)")
# What Markdown or an email may put round a line.
_DECORATION = " \t>|*`\N{BULLET}-"
_LONGEST_LINE = 2000


@attrs.define
class _Clue:
    number: int
    text: str


def read_puzzle(text: str) -> tuple[list[str], list[int]]:
    """Return a puzzle's clues in order, and its word lengths.

    A clue may run over several lines. A title or a note that is set apart is skipped.
    """
    clues: list[_Clue] = []
    lines_of_lengths: list[list[int]] = []
    is_in_clue = False
    for line_number, raw_line in enumerate(text.splitlines(), 1):
        if len(raw_line) > _LONGEST_LINE:
            limit = f"{_LONGEST_LINE:,} characters"
            raise NotationError(f"line {line_number} has over {limit}")
        line = plain_characters(raw_line).strip(_DECORATION)
        numbered = _CLUE.fullmatch(line)
        is_title = not clues and _TITLE.match(line) is not None
        if _is_lengths(line, next_clue=len(clues) + 1):
            lines_of_lengths.append(_numbers_in(line))
            is_in_clue = False
        elif numbered and not is_title:
            clue_text = numbered["text"].strip(_DECORATION)
            clues.append(_Clue(int(numbered["number"]), clue_text))
            is_in_clue = True
        elif is_in_clue and line and not _NOTE.match(line):
            clue = clues[-1]
            clue.text = f"{clue.text} {line}".strip()
            if len(clue.text) > LONGEST_CLUE:
                limit = f"{LONGEST_CLUE:,} characters"
                raise NotationError(f"line {line_number}: a clue has over {limit}")
        else:
            is_in_clue = False

    if not clues:
        raise NotationError("there are no numbered clues, such as '1. A tree'")
    if len(lines_of_lengths) != 1:
        raise NotationError(
            f"there must be one line of lengths, such as 'Lengths: 2, 3, 5', "
            f"but there are {len(lines_of_lengths)}"
        )
    lengths = lines_of_lengths[0]
    if len(lengths) != len(clues):
        raise NotationError(f"there are {len(clues)} clues, but {len(lengths)} lengths")
    return _texts_in_order(clues), lengths


def _numbers_in(line: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d+", line)]


def _is_lengths(line: str, next_clue: int) -> bool:
    """Whether a line lists the word lengths, and is not clue number `next_clue`."""
    found = _LENGTHS.fullmatch(line)
    if not found:
        return False
    if found["label"]:
        return True
    # "4 - 10" may be the fourth clue, which happens to be a number.
    numbers = _numbers_in(line)
    return len(numbers) > 2 or numbers[0] != next_clue


def _texts_in_order(clues: list[_Clue]) -> list[str]:
    """Return the clues' texts by number, with "" for a blank such as "???".

    Raise `NotationError` if a number is missing or repeated.
    """
    numbers = [clue.number for clue in clues]
    # Markdown lets every item of a list be numbered 1.
    if set(numbers) != {1}:
        for wanted in range(1, len(clues) + 1):
            count = numbers.count(wanted)
            if count != 1:
                how_many = count or "no"
                raise NotationError(f"there are {how_many} clues numbered {wanted}")
        clues = sorted(clues, key=lambda clue: clue.number)
    return [clue.text if clue.text.strip("?_. ") else "" for clue in clues]
