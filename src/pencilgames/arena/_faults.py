"""Why a bot forfeits, and how to tell a bot's faults from the game's."""

import inspect
import random
import traceback
from typing import NamedTuple

from pencilgames._core.errors import ForfeitError
from pencilgames._core.protocol import Game, S
from pencilgames._core.search import EvaluationError, refusing_nan
from pencilgames._system.tracebacks import traceback_text

_GAME_METHODS = ("current_player", "legal_moves", "apply_move", "outcome", "evaluate")
_MOVES_TO_TRY = 5000
_LONGEST_ERROR = 20_000
# Freed when a bot has used up its memory, to make room for wording the error.
spare_memory: list[bytes] = []


class Fault(NamedTuple):
    """Why a bot loses a game."""

    reason: str
    error: str
    # Whether the error passed through one of the game's methods.
    involves_game: bool = False
    # Whether the bot's process may be full, or have an engine's children left in it.
    needs_new_process: bool = False


def raised(error: BaseException, game: object = None) -> Fault:
    """The fault of a bot that raised. Give the game if it was asked for a move."""
    if isinstance(error, ForfeitError):
        return Fault(error.reason, _shortened(str(error)), needs_new_process=True)
    if is_full := isinstance(error, MemoryError):
        spare_memory.clear()
    involves_game = game is not None and _may_come_from(game, error)
    return Fault("error", _shortened(traceback_text(error)), involves_game, is_full)


def _may_come_from(game: object, error: BaseException) -> bool:
    """Whether an error passed through the game's methods, as far as can be told."""
    methods = [getattr(game, name, None) for name in _GAME_METHODS]
    codes = {getattr(inspect.unwrap(m), "__code__", None) for m in methods if m}
    frames = traceback.walk_tb(error.__traceback__)
    return (
        None in codes  # A method that is no plain function leaves no frame of its own.
        or isinstance(error, EvaluationError)
        or any(frame.f_code in codes for frame, _ in frames)
    )


def illegal_move(error: Exception) -> Fault:
    text = "".join(traceback.format_exception_only(error)).strip()
    return Fault("illegal-move", _shortened(text))


def too_slow(seconds: float | None) -> Fault:
    return Fault("timeout", f"no move within {seconds} seconds")


def raise_if_game_is_broken(game: Game[S], start: S) -> None:
    """Use the game correctly from here on, and let any error of its own escape.

    An error that passed through the game may still be the bot's, which can hand it
    anything. The game is at fault only if correct calls bring an error about.
    """
    rng, state, tried = random.Random(0), start, 0
    evaluate = getattr(game, "evaluate", None)
    while tried < _MOVES_TO_TRY:
        options = [game.apply_move(state, move) for move in game.legal_moves(state)]
        for after in options:
            if game.outcome(after) is None:
                game.current_player(after)
                if evaluate:
                    refusing_nan(evaluate)(after)
        tried += len(options) + 1
        state = rng.choice(options) if options else start


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_ERROR:
        return text
    return f"{text[: _LONGEST_ERROR // 2]}\n...\n{text[-_LONGEST_ERROR // 2 :]}"
