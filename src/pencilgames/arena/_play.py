"""One game between two bots."""

import random
from collections.abc import Iterable, Sequence
from typing import Literal

from pencilgames._base.errors import (
    ArgumentError,
    check_choice,
    quote,
)
from pencilgames._base.protocol import Bot, Game, S
from pencilgames.arena._referee import Referee
from pencilgames.records import Record

# Small enough for JSON readers that hold numbers as doubles.
SEED_BITS = 48


def play(
    game: Game[S],
    x: Bot[S],
    o: Bot[S],
    *,
    seed: int | None = None,
    start: S | None = None,
    opening: Iterable[str] = (),
    players: Sequence[str] | None = None,
    on_error: Literal["raise", "forfeit"] = "raise",
) -> Record[S]:
    """Play one game between two bots, in this process.

    Args:
        game: The rules.
        x: The bot in X's seat.
        o: The bot in O's seat.
        seed: Gives each seat its own generator, and so fixes the game. Without one,
            a seed is drawn and kept in the record.
        start: The state to play from, if not the usual one.
        opening: Moves to play before the bots take over.
        players: X's name and O's. The default is the bots' own.
        on_error: With `"forfeit"`, a bot that raises or plays an illegal move loses.

    Examples:
        >>> from pencilgames import OXLayers
        >>> from pencilgames.bots import RandomBot
        >>> record = play(OXLayers(), RandomBot(), RandomBot(), seed=1)
        >>> record.outcome.reason
        'line'
    """
    check_choice("on_error", on_error, ("raise", "forfeit"))
    check_bot("x", x)
    check_bot("o", o)
    record = Record(
        game,
        opening,
        start=start,
        players=(_name(x), _name(o)) if players is None else players,
        seed=new_seed() if seed is None else seed,
    )
    referee = Referee(game, forfeits=on_error == "forfeit")
    moves = list(record.moves)
    state, forfeit = referee.finish(record.state, moves, x, o, record.seed)
    return record._changed(moves=tuple(moves), state=state, forfeited=forfeit)


def new_seed() -> int:
    return random.SystemRandom().getrandbits(SEED_BITS)


def check_bot(name: str, bot: object) -> None:
    if isinstance(bot, type):
        raise ArgumentError(f"the bot {name!r} is a class: pass {bot.__name__}()")
    if not callable(bot):
        raise ArgumentError(f"the bot {name!r} must be callable, not {quote(bot)}")


def _name(bot: object) -> str:
    """A name with no memory address in it, so that equal games have equal records."""
    if hasattr(bot, "__name__"):
        return str(bot.__name__)
    return type(bot).__name__ if " at 0x" in repr(bot) else repr(bot)
