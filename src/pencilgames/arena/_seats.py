"""A seat for a bot that is called in the referee's own process."""

import time
from random import Random
from typing import Any, Literal, TypeAlias

from pencilgames._core.protocol import Bot, Player
from pencilgames.arena import _blame
from pencilgames.arena._match import Match, Seat

# With "forfeit", Ctrl-C still stops the game. With "forfeit-all" it counts as the
# bot's own error, which is right in a worker, where no person can press it.
OnError: TypeAlias = Literal["raise", "forfeit", "forfeit-all"]


def local_seat(
    bot: Bot[Any], rng: Random, on_error: OnError, move_seconds: float | None = None
) -> Seat:
    """Return a seat that calls the bot. A late move forfeits once it arrives."""

    def take_turn(match: Match[Any], player: Player) -> None:
        deadline = move_seconds and time.monotonic() + move_seconds
        try:
            move = bot(match.game, match.state, rng)
        except BaseException as error:
            is_ctrl_c = on_error == "forfeit" and isinstance(error, KeyboardInterrupt)
            if on_error == "raise" or is_ctrl_c:
                raise
            match.forfeit = _blame.for_error(match.game, match.state, player, error)
            return
        if deadline and time.monotonic() > deadline:
            match.forfeit = _blame.timeout(player, move_seconds)
        elif on_error == "raise":
            match.play(move)
        else:
            match.play_or_forfeit(player, move)

    return take_turn
