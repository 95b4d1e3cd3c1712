"""Moves as people write them, on a command line or in a file."""

import contextlib
import os
from collections.abc import Sequence
from typing import Any

from pencilgames._core.decoding import read_small_text
from pencilgames._core.errors import ArgumentError, IllegalMoveError, NotationError
from pencilgames._core.protocol import S
from pencilgames._core.user_input import letters_and_digits, split_moves
from pencilgames.analysis import level_openings
from pencilgames.records import Record


def with_moves(setup: Record[S], texts: Sequence[str]) -> Record[S]:
    """Play the moves in some typed or pasted text."""
    game = setup.game

    def is_legal(moves: list[str]) -> bool:
        with contextlib.suppress(IllegalMoveError):
            return bool(Record(game, moves, start=setup.start))
        return False

    if parse_move := getattr(game, "parse_move", None):
        typed = split_moves(" ".join(texts), parse_move, is_legal)
        return Record(game, typed, start=setup.start)
    # Nothing is known of this game's notation, and a move may have a space in it.
    record = setup
    for text in texts:
        is_one_move = text in game.legal_moves(record.state)
        moves = *record.moves, *([text] if is_one_move else text.split())
        record = Record(game, moves, start=setup.start)
    return record


def with_cure(error: Exception) -> str:
    """An error's message, with the flag that would add a missing word."""
    if isinstance(error, IllegalMoveError) and error.reason == "not-a-word":
        word = letters_and_digits(str(error.move)).upper()
        if len(word) > 1:
            return f"{error}; to add it, run the command with --allow {word}"
    return str(error)


def _read_lines(path: str) -> list[str]:
    """The lines of a file of moves, with no comments."""
    lines = read_small_text(path).splitlines()
    return [line.partition("#")[0].strip() for line in lines]


def read_paper_game(path: str, setup: Record[S]) -> Record[S]:
    try:
        record = with_moves(setup, _read_lines(path))
    except IllegalMoveError as error:
        hint = "put # before a title, a name or a note"
        if error.reason not in ("not-a-word", "bad-letter", "unreadable"):
            raise
        raise NotationError(f"{path}: {with_cure(error)} ({hint})") from None
    if not record.moves:
        raise NotationError(f"{path} has no game")
    return record


def read_openings(source: str, setup: Record[Any]) -> Sequence[Sequence[str]]:
    if source.lower() == "level":
        if setup.start != setup.game.initial_state():
            raise ArgumentError("level openings can't follow a --position")
        return level_openings(setup.game)
    if not os.path.exists(source):
        raise NotationError(f"{source}: No such file; --openings level needs none")
    openings = []
    for number, line in enumerate(_read_lines(source), 1):
        try:
            record = with_moves(setup, [line])
        except (IllegalMoveError, NotationError) as error:
            cause = f"line {number}: {with_cure(error)}"
            raise NotationError(f"{source}: {cause}") from None
        if record.moves:
            openings.append(record.moves)
    if not openings:
        raise NotationError(f"{source} has no opening")
    return openings
