"""Whose fault an error is, and the forfeit that says so."""

import random
import traceback

from pencilgames._core.abilities import Abilities
from pencilgames._core.protocol import Game, Player, S
from pencilgames.records import Forfeit

_GAME_METHODS = ("current_player", "legal_moves", "apply_move", "outcome", "evaluate")
_MOVES_TO_TRY = 5000
_LONGEST_ERROR = 20_000


def for_error(game: Game[S], state: S, player: Player, error: BaseException) -> Forfeit:
    """Blame a bot for what it raised, unless the game can be shown to be broken."""
    frames = traceback.walk_tb(error.__traceback__)
    if any(frame.f_code.co_name in _GAME_METHODS for frame, _ in frames):
        _raise_if_game_is_broken(game, state)
    # Start at the bot's own frame, so that the text is the same in any process.
    tail = error.__traceback__
    while tail and tail.tb_frame.f_globals.get("__package__") == __package__:
        tail = tail.tb_next
    text = "".join(traceback.format_exception(type(error), error, tail))
    return Forfeit(player, "error", _shortened(text))


def for_illegal_move(player: Player, error: Exception) -> Forfeit:
    text = "".join(traceback.format_exception_only(error)).strip()
    return Forfeit(player, "illegal-move", _shortened(text))


def timeout(player: Player, seconds: float | None) -> Forfeit:
    return Forfeit(player, "timeout", f"no move within {seconds} seconds")


def crash(player: Player, exit_code: int | None) -> Forfeit:
    return Forfeit(player, "crash", f"the worker process ended with code {exit_code}")


def _raise_if_game_is_broken(game: Game[S], start: S) -> None:
    """Use the game correctly from here on, and let any error of its own escape.

    An error that passed through the game may still be the bot's, which can hand it
    anything. Only one that correct calls bring about proves the game at fault.
    """
    rng, state, tried = random.Random(0), start, 0
    evaluate = Abilities(game).evaluate
    while tried < _MOVES_TO_TRY:
        options = [game.apply_move(state, move) for move in game.legal_moves(state)]
        for after in options:
            if game.outcome(after) is None:
                game.current_player(after)
                if evaluate:
                    evaluate(after)
        tried += len(options) + 1
        state = rng.choice(options) if options else start


def _shortened(text: str) -> str:
    if len(text) <= _LONGEST_ERROR:
        return text
    return f"{text[: _LONGEST_ERROR // 2]}\n...\n{text[-_LONGEST_ERROR // 2 :]}"
