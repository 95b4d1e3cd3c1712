"""Moves as people write them, on a command line or in a file."""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from pencilgames._core.errors import ArgumentError, IllegalMoveError, NotationError
from pencilgames._core.protocol import S
from pencilgames._text.decoding import as_text, read_small_text
from pencilgames.analysis import level_openings
from pencilgames.pigpen import Lexicon
from pencilgames.records import Record
from pencilgames.records._record import with_written_moves
from pencilgames.records._written import ARGUMENT_BREAK, moves_written_in

# A JSON record has a quoted key after its brace, and then a colon unless it is cut
# short. A person's note in braces has no such key.
_START_OF_JSON_OBJECT = re.compile(r'(?m)^[^#\n]*?\{\s*"\w*(?:"\s*:|"?\s*\Z)')
_CHARACTERS_TO_LOOK_AT = 2**16


def read_typed_moves(arguments: Sequence[str], setup: Record[S]) -> Record[S]:
    """Return `setup` with the moves from a command line played."""
    text = ARGUMENT_BREAK.join(arguments)
    with _errors_explained(setup, [text]):
        return with_written_moves(setup, text, first_line=None)


def holds_moves(path: str) -> bool:
    """Whether a path is a file of written moves, with no JSON record, even damaged."""
    if not os.path.isfile(path):
        return False
    with open(path, "rb") as file, as_text(file) as text:
        return not _START_OF_JSON_OBJECT.search(text.read(_CHARACTERS_TO_LOOK_AT))


def read_paper_game(path: str, setup: Record[S]) -> Record[S]:
    """Return `setup` with the moves from a file played."""
    text = read_small_text(path)
    with _errors_explained(setup, [text], f"{path}: "):
        record = with_written_moves(setup, text)
    if not record.moves:
        raise NotationError(f"{path} has no game")
    return record


def read_openings(source: str, setup: Record[Any]) -> Sequence[Sequence[str]]:
    """Return the openings in a file, one to a line, or the game's "level" ones."""
    if source.lower() == "level":
        if setup.start != setup.game.initial_state():
            raise ArgumentError("level openings can't follow a --position")
        return level_openings(setup.game)
    if not os.path.exists(source):
        raise NotationError(f"{source}: No such file; --openings level needs none")
    lines = read_small_text(source).splitlines()
    openings = []
    with _errors_explained(setup, lines, f"{source}: "):
        for number, line in enumerate(lines, 1):
            if not line.strip():
                continue
            moves = with_written_moves(setup, line, number).moves
            if moves:
                openings.append(moves)
    if not openings:
        raise NotationError(f"{source} has no opening")
    return openings


@contextlib.contextmanager
def _errors_explained(
    setup: Record[Any], texts: Iterable[str], prefix: str = ""
) -> Iterator[None]:
    """Re-raise an error in reading the moves of `texts` as a fuller `NotationError`.

    The message starts with `prefix`, and says how to allow any missing words.
    """
    try:
        yield
    except (IllegalMoveError, NotationError) as error:
        raise NotationError(f"{prefix}{with_cure(error, setup, texts)}") from None


def with_cure(error: Exception, setup: Record[Any], texts: Iterable[str]) -> str:
    """Return an error's message, with advice if a word is not in the lexicon.

    The advice is an `--allow` flag that adds every missing word in `texts`.
    """
    if not _is_about_a_missing_word(error):
        return str(error)
    written: list[str] = []
    for text in dict.fromkeys(texts):  # This drops repeats, and keeps the order.
        written += moves_written_in(text, setup.game, setup.start)
    missing = [
        word for word in dict.fromkeys(written) if _could_be_allowed(word, setup)
    ]
    if not missing:
        return str(error)
    what = "it" if len(missing) == 1 else "all the missing words"
    return f"{error}; to add {what}, run the command with --allow {','.join(missing)}"


def _is_about_a_missing_word(error: Exception) -> bool:
    return isinstance(error, IllegalMoveError) and error.reason == "not-a-word"


def _could_be_allowed(word: str, setup: Record[Any]) -> bool:
    """Whether the game's lexicon lacks a word that --allow would take."""
    try:
        Lexicon([word])  # This raises if no lexicon could hold the word.
        setup.game.apply_move(setup.start, word)
    except (ArgumentError, IllegalMoveError) as error:
        return _is_about_a_missing_word(error)
    return False
