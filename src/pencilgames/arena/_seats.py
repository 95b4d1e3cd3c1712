"""Calling a bot, and a seat for one that plays in the referee's own process."""

from random import Random
from time import perf_counter
from typing import Any, Literal, TypeAlias

from pencilgames._core.checks import check_is_string
from pencilgames._core.errors import IllegalMoveError
from pencilgames._core.protocol import Bot, Player
from pencilgames.arena import _blame
from pencilgames.arena._match import Answer, Match, Seat
from pencilgames.bots._base import prepare

# With "forfeit", Ctrl-C still stops the game. With "forfeit-all" it counts as the
# bot's own error, which is right in a worker, where no person can press it.
OnError: TypeAlias = Literal["raise", "forfeit", "forfeit-all"]


def call_bot(
    bot: Bot[Any],
    match: Match[Any],
    rng: Random,
    on_error: OnError,
    move_seconds: float | None,
    may_be_late: bool = False,
) -> Answer:
    """Ask a bot for its move. Only the bot's own call is timed."""
    asked = perf_counter()
    match.deadline = move_seconds and asked + move_seconds
    try:
        move = bot(match.game, match.state, rng)
    except BaseException as error:
        return _fault_or_raise(error, on_error), perf_counter() - asked
    seconds = perf_counter() - asked
    if move_seconds and seconds > move_seconds and not may_be_late:
        return _blame.too_slow(move_seconds), seconds
    if type(move) is not str:
        try:
            # A subclass of str could run a bot's code inside the game's.
            move = str.__str__(check_is_string(move))
        except IllegalMoveError as error:
            if on_error == "raise":
                raise
            return _blame.illegal_move(error), seconds
    return move, seconds


def _fault_or_raise(error: BaseException, on_error: OnError) -> _blame.Fault:
    is_ctrl_c = on_error == "forfeit" and isinstance(error, KeyboardInterrupt)
    if on_error == "raise" or is_ctrl_c:
        raise error
    return _blame.raised(error)


def local_seat(
    bot: Bot[Any],
    game: object,
    rng: Random,
    on_error: OnError,
    move_seconds: float | None = None,
) -> Seat:
    """Return a seat that calls the bot. A late move forfeits once it arrives."""
    try:
        prepare(bot, game)
    except BaseException as error:
        fault = _fault_or_raise(error, on_error)
        return lambda match, player: match.accept(player, (fault, 0.0))

    def take_turn(match: Match[Any], player: Player) -> None:
        answer = call_bot(bot, match, rng, on_error, move_seconds)
        match.accept(player, answer, strict=on_error == "raise")

    return take_turn
