"""All that the command line and the exam use of the arena, beyond its public names."""

import contextlib
import math
from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from pencilgames._core.clock import Clock
from pencilgames._core.protocol import Bot, O, Player, S
from pencilgames._core.search import StopSignal
from pencilgames.arena._compare import SequentialTest, run_comparison
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import Limits, RunOptions, new_seed
from pencilgames.arena._referee import Referee, Seat, ask_bot, local_seat, seat_rng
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
    "remote_seats",
    "run_comparison",
    "run_tournament",
    "seat_rng",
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


@contextlib.contextmanager
def remote_seats(
    record: Record[S], bots: Mapping[Player, Bot[S]]
) -> Iterator[dict[Player, Seat]]:
    """Seat each bot in a process of its own, for one game at the terminal."""
    from pencilgames.arena._processes.pool import (  # Slow to import.
        BorrowedProcess,
        Pool,
    )

    if not bots:
        yield {}
        return
    names = {player: f"{record.players[player is O]} ({player})" for player in bots}
    by_name = {names[player]: bot for player, bot in bots.items()}
    # A person may be answering the bot as it loads, and can press Ctrl-C if it hangs.
    setup, limits = (
        Record(record.game, start=record.start),
        Limits(load_seconds=math.inf),
    )
    with Pool(setup, by_name, limits, shares_input=True) as pool:
        pool.load_all()
        seats = {player: BorrowedProcess(pool, names[player]) for player in bots}
        faults = {
            player: pool.wait_for(seat.begin(record.seed, player))
            for player, seat in seats.items()
        }

        def take_turn(referee: Referee[Any], player: Player) -> None:
            if fault := faults[player]:
                referee.rule_on(player, fault)
            else:
                job = seats[player].ask_for_move(referee.moves)
                referee.rule_on(player, *pool.wait_for(job))

        yield dict.fromkeys(bots, take_turn)
