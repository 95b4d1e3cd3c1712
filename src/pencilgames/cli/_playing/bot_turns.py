"""A bot's turns in a game at the terminal."""

import sys
from collections.abc import Callable
from typing import Any, TypeAlias

from pencilgames._core.errors import PencilGamesError
from pencilgames._core.protocol import Player, X
from pencilgames._system.tracebacks import summary
from pencilgames._system.user_code import OwnImports
from pencilgames.arena._referee import Seat, play_turn, seat_rng, seed_global_generators
from pencilgames.bots._base import BuiltInBot
from pencilgames.bots._loading import load_here
from pencilgames.bots._names import BotName
from pencilgames.bots._tact import TactfulBot
from pencilgames.records import Record

# A function that returns a record with a bot's next move added.
BotTurn: TypeAlias = Callable[[Record[Any]], Record[Any]]


def load_bot(name: BotName, start: Record[Any], player: Player) -> BotTurn:
    """Load a bot for one seat of the game `start`, and return what plays its turns.

    The bot runs in this process, where it can use `input` and `breakpoint`.
    """
    game = start.game
    imports = OwnImports()
    bot = name.make(game)
    if isinstance(bot, BuiltInBot):
        bot = TactfulBot(bot)
    x, o = start.players
    label = f"{x if player is X else o} ({player})"
    with imports:
        make_bot = load_here(label, bot, game)
        seed_global_generators(start.seed, player)
        seat = Seat(make_bot(), game, seat_rng(start.seed, player))

    def take_turn(record: Record[Any]) -> Record[Any]:
        sys.stdout.flush()
        with imports:
            after = play_turn(record, seat)
        if after.forfeited:  # The game is left unfinished, so that it can be resumed.
            cause = f"{player}'s bot failed: {summary(after.forfeited.error)}"
            raise PencilGamesError(f"move {len(record.moves) + 1}: {cause}")
        return record.apply_move(after.moves[-1])

    return take_turn
