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
# A reserve that is freed when a bot runs out of memory, so its error can be formatted.
spare_memory: list[bytes] = []


class Fault(NamedTuple):
    """Why a bot loses a game."""

    reason: str
    error: str
    # Whether the error passed through one of the game's methods.
    involves_game: bool = False
    # Whether the bot's process must be replaced, because it may be out of memory or
    # have an engine's child processes left over.
    needs_new_process: bool = False


def raised(error: BaseException, game: object = None) -> Fault:
    """Make the fault for a bot's error. Pass `game` if the bot was asked for a move."""
    if isinstance(error, ForfeitError):
        return Fault(error.reason, _shortened(str(error)), needs_new_process=True)
    is_out_of_memory = isinstance(error, MemoryError)
    if is_out_of_memory:
        spare_memory.clear()
    involves_game = game is not None and _may_come_from(game, error)
    text = _shortened(traceback_text(error))
    return Fault("error", text, involves_game, needs_new_process=is_out_of_memory)


def _may_come_from(game: object, error: BaseException) -> bool:
    """Whether an error passed through the game's methods, as far as can be told."""
    code_objects = set()
    for name in _GAME_METHODS:
        if method := getattr(game, name, None):
            function = inspect.unwrap(method)
            code_objects.add(getattr(function, "__code__", None))
    # A method that is not a Python function leaves no frame, so it can't be ruled out.
    if None in code_objects or isinstance(error, EvaluationError):
        return True
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_code in code_objects for frame, _ in frames)


def illegal_move(error: Exception) -> Fault:
    text = "".join(traceback.format_exception_only(error)).strip()
    return Fault("illegal-move", _shortened(text))


def too_slow(seconds: float | None) -> Fault:
    return Fault("timeout", f"no move within {seconds} seconds")


def raise_if_game_is_broken(game: Game[S], start: S) -> None:
    """Test the game by random play from `start`, and let any error of its own out.

    An error that passed through the game may still be the bot's, which can hand it
    anything. The game is at fault only if correct calls bring an error about.
    """
    rng = random.Random(0)
    evaluate = getattr(game, "evaluate", None)
    state = start
    tried = 0
    # Unlike a playout, this tries every legal move of each state that it passes.
    while tried < _MOVES_TO_TRY:
        next_states = [game.apply_move(state, move) for move in game.legal_moves(state)]
        for after in next_states:
            if game.outcome(after) is None:
                game.current_player(after)
                if evaluate:
                    checked_evaluate = refusing_nan(evaluate)
                    checked_evaluate(after)
        # The extra 1 ends the loop even if `start` has no moves.
        tried += len(next_states) + 1
        state = rng.choice(next_states) if next_states else start


def _shortened(text: str) -> str:
    """Cut the middle out of an error's text if it is too long for a record."""
    if len(text) <= _LONGEST_ERROR:
        return text
    half = _LONGEST_ERROR // 2
    return f"{text[:half]}\n...\n{text[-half:]}"
