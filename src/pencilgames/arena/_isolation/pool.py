"""The processes of a field of bots, and the games that are played through them."""

import atexit
import itertools
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any, Self

from pencilgames._core.errors import ArgumentError, PencilGamesError
from pencilgames._core.protocol import Bot, Player
from pencilgames._core.tracebacks import summary
from pencilgames.arena import _blame, _sources
from pencilgames.arena._blame import Fault
from pencilgames.arena._fixtures import Fixture, Played
from pencilgames.arena._isolation import host, pipes
from pencilgames.arena._isolation.launch import Reaper
from pencilgames.arena._isolation.limits import Limits, memory_share, usable_cores
from pencilgames.arena._isolation.process import BotProcess, Job, T
from pencilgames.arena._isolation.scheduler import run_jobs
from pencilgames.arena._match import Answer, Match
from pencilgames.bots._loading import UnloadedBot
from pencilgames.records import Record

_MOST_LOOK_AHEAD = 2000


class Pool:
    """Starts processes as games need them, and keeps them for later games."""

    def __init__(
        self,
        setup: Record[Any],
        bots: Mapping[str, Bot[Any]],
        limits: Limits,
        *,
        workers: int = 1,
        keep_output: bool = False,
        may_fork: bool = True,
    ) -> None:
        if host.is_importing_main:
            raise SystemExit("call the arena under `if __name__ == '__main__':`")
        if sys.platform in ("emscripten", "wasi"):
            raise PencilGamesError(
                "this Python runs in WebAssembly, which can't start processes: "
                "leave out workers= and move_seconds="
            )
        self._setup, self._bots = setup, bots
        self._workers, self._keep_output = workers, keep_output
        self._limits = limits._replace(
            memory_mb=limits.memory_mb or memory_share(workers)
        )
        self._forks = {
            name: may_fork and _sources.should_fork(bots[name]) for name in bots
        }
        self._parcels = self._pack()
        self._idle: defaultdict[str, list[BotProcess]] = defaultdict(list)
        self._busy: Counter[str] = Counter()
        self._started: list[BotProcess] = []
        self._unloadable: dict[str, Fault] = {}
        self._inbox = pipes.new_inbox()
        self._owner = os.getpid()

    def _pack(self) -> dict[str, host.Parcel]:
        setups = {
            fork: _sources.pack("the game", self._setup, fork)
            for fork in set(self._forks.values())
        }
        parcels = {}
        for name, fork in self._forks.items():
            bot = _sources.pack(f"the bot {name!r}", self._bots[name], fork)
            needs_main = not fork and _sources.refers_to_main(setups[fork], bot)
            main_script = _sources.main_script() if needs_main else {}
            parcels[name] = host.Parcel(setups[fork], bot, self._limits, main_script)
        return parcels

    def __enter__(self) -> Self:
        if any(self._forks.values()):
            # Its exit hook waits for every fork, so it must be registered before ours.
            import multiprocessing.util  # noqa: F401
        self._reaper = Reaper()
        # A second Ctrl-C can cut `__exit__` short.
        atexit.register(self._stop_all)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_all()
        atexit.unregister(self._stop_all)
        self._reaper.close()

    def _stop_all(self) -> None:
        for process in self._started if os.getpid() == self._owner else ():
            process.stop()

    def load_all(self) -> list[tuple[str, str, str]]:
        """Load each bot once, and return its name, its output and any error.

        Raises `ArgumentError` if a bot that has to play can't be loaded.
        """
        jobs = (self._load_first(name) for name in self._bots)
        reports = list(run_jobs(jobs, usable_cores(), self._inbox))
        errors = []
        for name, bot in self._bots.items():
            if fault := self._unloadable.get(name):
                cause = summary(fault.error)
                if not isinstance(bot, UnloadedBot):
                    errors.append(str(_sources.unsendable(f"the bot {name!r}", cause)))
                elif not bot.is_optional:
                    errors.append(f"can't load {name}: {cause}")
        if errors:
            raise ArgumentError("; ".join(errors))
        return reports

    def _load_first(self, name: str) -> Job[tuple[str, str, str]]:
        process = self._start(name)
        if fault := (yield from self._load(process, name)):
            self._unloadable[name] = fault
        else:
            self._idle[name].append(process)
        return name, process.output.take(), fault.error if fault else ""

    def _start(self, name: str) -> BotProcess:
        self._started = [each for each in self._started if each.is_usable]
        process = BotProcess(
            self._inbox, self._reaper, self._forks[name], self._keep_output
        )
        self._started.append(process)
        return process

    def _load(self, process: BotProcess, name: str) -> Job[Fault | None]:
        fault = yield from self._ask_untimed(process, "load", self._parcels[name])
        if fault:
            process.stop()
        return fault

    def _ask_untimed(
        self, process: BotProcess, method: str, *arguments: object
    ) -> Job[Fault | None]:
        """Make a request that has the limit for loading, not that for a move."""
        seconds = self._limits.load_seconds
        late = Fault("timeout", f"not loaded within {seconds:g} seconds")
        answer, _ = yield from process.ask(method, arguments, seconds, late)
        return (
            answer._replace(involves_game=False) if isinstance(answer, Fault) else None
        )

    def play(self, fixtures: Iterator[Fixture]) -> Iterator[Played]:
        """Play several games at a time, and yield each as it ends."""
        games = map(self._play_one, self._in_thrifty_order(fixtures))
        return run_jobs(games, self._workers, self._inbox)

    def _in_thrifty_order(self, fixtures: Iterator[Fixture]) -> Iterator[Fixture]:
        """Within a round, prefer games whose bots need no second process."""
        size = min(len(self._bots) ** 2, _MOST_LOOK_AHEAD)
        window = list(itertools.islice(fixtures, size))
        while window:
            taken = {name for name in +self._busy if not self._idle[name]}
            free = (
                at for at, each in enumerate(window) if taken.isdisjoint(each.players)
            )
            yield window.pop(next(free, 0))
            window += itertools.islice(fixtures, 1)

    def _play_one(self, fixture: Fixture) -> Job[Played]:
        match = fixture.match(self._setup)
        for player, name in zip(Player, fixture.players):
            if name in self._unloadable:
                reason, error, *_ = self._unloadable[name]
                match.accept(player, (Fault(reason, f"can't be loaded:\n{error}"), 0))
                return fixture, match, ("", "")
        seats = {
            player: RemoteSeat(self, match, player, name)
            for player, name in zip(Player, fixture.players)
        }
        for seat in seats.values():
            yield from seat.begin()
        while player_to_move := match.mover():
            match.accept(player_to_move, (yield from seats[player_to_move].answer()))
        x, o = (seat.leave() for seat in seats.values())
        return fixture, match, (x, o)

    def finish(self, job: Job[T]) -> T:
        """Do one job, and wait for its result."""
        [result] = run_jobs(iter([job]), 1, self._inbox)
        return result


class RemoteSeat:
    """One bot's side of one game."""

    def __init__(
        self, pool: Pool, match: Match[Any], player: Player, name: str
    ) -> None:
        self._pool, self._match, self._player, self._name = pool, match, player, name
        self._sent: list[str] = []
        idle = pool._idle[self._name]
        while idle and idle[-1].has_ended():
            idle.pop().stop()
        self._process = idle.pop() if idle else None
        pool._busy[self._name] += 1

    def begin(self) -> Job[None]:
        """Have a fresh copy of the bot made, or forfeit the game."""
        pool, match = self._pool, self._match
        if match.forfeit:
            return
        fault = None
        if self._process is None:
            self._process = pool._start(self._name)
            fault = yield from pool._load(self._process, self._name)
        game = match.players, match.seed, str(self._player)
        fault = fault or (yield from pool._ask_untimed(self._process, "begin", *game))
        if fault:
            match.accept(self._player, (fault, 0.0))

    def answer(self) -> Job[Answer]:
        assert self._process is not None
        moves, seconds = self._match.moves, self._pool._limits.move_seconds
        # Only the new moves are sent, unless a person has taken some back.
        kept = len(self._sent) if moves[: len(self._sent)] == self._sent else 0
        self._sent = moves.copy()
        late = _blame.too_slow(seconds)
        return self._process.ask("move", (kept, moves[kept:]), seconds, late)

    def leave(self) -> str:
        """Give the process back, and return what it printed."""
        self._pool._busy[self._name] -= 1
        if self._process is None:
            return ""
        if self._process.is_usable:
            self._pool._idle[self._name].append(self._process)
        return self._process.output.take()
