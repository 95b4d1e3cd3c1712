"""All that the command line and the exam use of the arena, beyond its public names."""

from random import Random
from typing import Any

from pencilgames._core.clock import Clock
from pencilgames._core.protocol import Bot, Player, S
from pencilgames._core.search import StopSignal
from pencilgames.arena._compare import SequentialTest, run_comparison
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import Limits, RunOptions, new_seed
from pencilgames.arena._referee import (
    Referee,
    Seat,
    ask_bot,
    local_seat,
    seat_rng,
    seed_global_generators,
)
from pencilgames.arena._schedule import choose_seed
from pencilgames.arena._tournament import run_tournament
from pencilgames.records import Record

__all__ = [
    "Limits",
    "Logs",
    "RunOptions",
    "Seat",
    "SequentialTest",
    "choose_seed",
    "lenient_seat",
    "local_seat",
    "new_seed",
    "play_turn",
    "run_comparison",
    "run_tournament",
    "seat_rng",
    "seed_global_generators",
]


def play_turn(record: Record[S], seat: Seat) -> Record[S]:
    """Return the record with the move of the bot in this seat, or with its forfeit."""
    referee = Referee(record)
    with Clock(game=referee):
        if player := referee.player_to_move():
            seat(referee, player)
    return referee.record()


def lenient_seat(
    bot: Bot[Any], rng: Random, seconds: float | None, stop: StopSignal | None
) -> Seat:
    """Seat a bot in this process. It is told its time, but a late move still counts."""

    def take_turn(referee: Referee[Any], player: Player) -> None:
        with Clock(seconds, stop, game=referee):
            referee.rule_on(player, *ask_bot(bot, referee, rng, "forfeit"))

    return take_turn
