"""Deciding who plays X and who plays O: a person, or which bot."""

from typing import Any

from pencilgames._core.errors import ArgumentError, quote
from pencilgames._core.protocol import O, Player, X
from pencilgames.bots._names import BotName, parse_bot_name, parse_stored_name
from pencilgames.cli._inputs import bot_names
from pencilgames.records import Record

HUMAN = "human"


def choose_players(
    record: Record[Any], x: str | None, o: str | None, level: str | None
) -> tuple[tuple[str, str], dict[Player, BotName]]:
    """Return the names of X and O, and the bot for each seat that has one.

    `x`, `o` and `level` are what the user typed. A seat that none of them fills keeps
    the player that `record` names.
    """
    stored_x, stored_o = record.players
    if level is not None:
        if o is None and stored_o != HUMAN:
            o = level
        elif x is None:
            x = level
        else:
            raise ArgumentError("--level has no seat to fill: leave out --x or --o")

    names = {}
    bots = {}
    for player, typed, stored in (X, x, stored_x), (O, o, stored_o):
        if typed is not None:
            names[player], spec = bot_names.split_name(typed)
            bot = None if spec.lower() == HUMAN else parse_bot_name(spec)
        else:
            names[player] = stored
            bot = parse_stored_name(stored, record.game)
            if bot is None and stored != HUMAN:
                cure = f"give --{player.lower()} PLAYER"
                raise ArgumentError(f"{player} was played by {quote(stored)}: {cure}")
        if bot is not None:
            bots[player] = bot
    return (names[X], names[O]), bots
