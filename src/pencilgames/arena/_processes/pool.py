"""The processes of a field of bots, and the games that are played through them."""

import atexit
import itertools
import os
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Self

from pencilgames._core import pipes
from pencilgames._core.errors import ArgumentError, PencilGamesError, quote
from pencilgames._core.protocol import Bot, Player
from pencilgames._core.tracebacks import summary
from pencilgames._core.user_code import game_files
from pencilgames._core.watcher import Watcher
from pencilgames.arena import _faults
from pencilgames.arena._faults import Fault
from pencilgames.arena._logs import Logs
from pencilgames.arena._options import Limits
from pencilgames.arena._processes import host, machine, sending
from pencilgames.arena._processes.bot_process import BotProcess, Job, T
from pencilgames.arena._referee import Answer, Referee, Spellings
from pencilgames.arena._schedule import FinishedGame, ScheduledGame
from pencilgames.bots._loading import LazyBot
from pencilgames.records import Record

_MOST_GAMES_TO_LOOK_AHEAD = 2000
_LONGEST_WAIT = 0.05


class Pool:
    """Starts processes as games need them, and keeps them for later games."""

    def __init__(
        self,
        setup: Record[Any],
        bots: Mapping[str, Bot[Any]],
        limits: Limits,
        *,
        workers: int = 1,
        logs: Logs | None = None,
        may_fork: bool = True,
    ) -> None:
        _check_can_start_processes()
        self._setup, self._bots = setup, bots
        self._workers, self._logs = workers, logs
        memory_mb = limits.memory_mb or machine.half_of_the_memory()
        self._limits = limits._replace(memory_mb=memory_mb)
        self._is_fork = {
            name: may_fork and sending.should_fork(bot) for name, bot in bots.items()
        }
        self._load_requests = self._make_load_requests()
        self._idle: defaultdict[str, list[BotProcess]] = defaultdict(list)
        self._games_in_progress: Counter[str] = Counter()
        self._started: list[BotProcess] = []
        self._unloadable: dict[str, Fault] = {}
        self._reader = pipes.new_reader()
        self._spellings = Spellings(setup.game)
        self._owner = os.getpid()
        self._most_processes = machine.room_for_processes(len(bots) + 2 * workers)

    def _make_load_requests(self) -> dict[str, sending.LoadRequest]:
        setups = {
            is_fork: sending.pickled("the game", self._setup, is_fork)
            for is_fork in set(self._is_fork.values())
        }
        requests = {}
        for name, is_fork in self._is_fork.items():
            setup = setups[is_fork]
            bot = sending.pickled(f"the bot {quote(name)}", self._bots[name], is_fork)
            needs_main = not is_fork and sending.refers_to_main(setup, bot)
            main_script = sending.main_script() if needs_main else {}
            files = {k: path for k, path in game_files.items() if k.encode() in setup}
            requests[name] = sending.LoadRequest(
                setup, bot, self._limits, main_script, files, sys.argv
            )
        return requests

    def __enter__(self) -> Self:
        if any(self._is_fork.values()):
            # Its exit hook waits for every fork, so it must be registered before ours.
            import multiprocessing.util  # noqa: F401
        self._watcher = Watcher()
        # A second Ctrl-C can cut `__exit__` short.
        atexit.register(self._stop_all)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop_all()
        atexit.unregister(self._stop_all)
        self._watcher.close()

    def _stop_all(self) -> None:
        for process in self._started if os.getpid() == self._owner else ():
            process.stop()

    def play(
        self, games: Iterator[ScheduledGame], *, times: bool
    ) -> Iterator[FinishedGame]:
        """Play several games at a time, and yield each as it ends."""
        jobs = (self._play_one(each, times) for each in self._idle_bots_first(games))
        return _run_jobs(jobs, self._workers, self._reader)

    def _play_one(self, scheduled: ScheduledGame, times: bool) -> Job[FinishedGame]:
        """Referee one game. Each `yield from` lets other games run while it waits."""
        referee = Referee(self._setup, scheduled.opening, self._spellings)
        names = dict(zip(Player, scheduled.players))
        for player, name in names.items():
            if fault := self._unloadable.get(name):
                fault = Fault(fault.reason, f"can't be loaded:\n{fault.error}")
                referee.rule_on(player, fault)
                return scheduled.finished(referee, times)

        processes = {player: BorrowedProcess(self, names[player]) for player in Player}
        for player, process in processes.items():
            if fault := (yield from process.begin(scheduled.seed, player)):
                referee.rule_on(player, fault)
                break
        while mover := referee.player_to_move():
            answer = yield from processes[mover].ask_for_move(referee.moves)
            referee.rule_on(mover, *answer)
        x_output, o_output = (each.give_back() for each in processes.values())
        return scheduled.finished(referee, times, (x_output, o_output))

    def _idle_bots_first(
        self, games: Iterator[ScheduledGame]
    ) -> Iterator[ScheduledGame]:
        """Of the next few games, prefer one whose bots need no second process."""
        size = min(len(self._bots) ** 2, _MOST_GAMES_TO_LOOK_AHEAD)
        window = list(itertools.islice(games, size))
        while window:
            playing = (name for name, count in self._games_in_progress.items() if count)
            busy = {name for name in playing if not self._idle[name]}
            free = (
                at for at, each in enumerate(window) if busy.isdisjoint(each.players)
            )
            yield window.pop(next(free, 0))
            window += itertools.islice(games, 1)

    def load_all(self) -> None:
        """Load each bot once. Raise `ArgumentError` if one that must play fails."""
        jobs = (self._load_first(name) for name in self._bots)
        outputs = dict(_run_jobs(jobs, machine.usable_cores(), self._reader))
        errors = []
        for name, bot in self._bots.items():
            if fault := self._unloadable.get(name):
                cause = summary(fault.error)
                if isinstance(bot, LazyBot):
                    errors += [] if bot.is_optional else [f"can't load {name}: {cause}"]
                elif fault.reason == "error":
                    errors.append(
                        str(sending.unsendable(f"the bot {quote(name)}", cause))
                    )
                else:
                    errors.append(f"can't load the bot {quote(name)}: {cause}")
        if errors:
            raise ArgumentError("; ".join(errors))
        if self._logs:
            for name, output in outputs.items():
                fault = self._unloadable.get(name)
                self._logs.add_loading(name, output, fault.error if fault else "")

    def _load_first(self, name: str) -> Job[tuple[str, str]]:
        """Return the bot's name, and what it printed while it loaded."""
        process = self._start(name)
        if fault := (yield from self._load(process, name)):
            self._unloadable[name] = fault
        else:
            self._idle[name].append(process)
        return name, process.output.take()

    def _start(self, name: str) -> BotProcess:
        self._started = [each for each in self._started if each.is_usable]
        if len(self._started) >= self._most_processes:
            self._stop_an_idle_process()
        process = BotProcess(
            self._reader,
            self._watcher,
            fork=self._is_fork[name],
            keep_output=bool(self._logs),
        )
        self._started.append(process)
        return process

    def _stop_an_idle_process(self) -> None:
        """The newest goes. Bots take turns, so it is the last to be needed again."""
        idle = {each: name for name, kept in self._idle.items() for each in kept}
        if process := next(filter(idle.__contains__, reversed(self._started)), None):
            self._idle[idle[process]].remove(process)
            process.stop()

    def _load(self, process: BotProcess, name: str) -> Job[Fault | None]:
        fault = yield from self._ask_within_load_limit(
            process, "load", self._load_requests[name]
        )
        if fault:
            process.stop()
        return fault

    def _ask_within_load_limit(
        self, process: BotProcess, method: str, *arguments: object
    ) -> Job[Fault | None]:
        """Make a request that has the time limit for loading, not that for a move."""
        seconds = self._limits.load_seconds
        late = Fault("timeout", f"not loaded within {seconds:g} seconds")
        reply, _ = yield from process.ask(method, arguments, seconds, late)
        return reply if isinstance(reply, Fault) else None


class BorrowedProcess:
    """One of the pool's processes, for as long as its bot plays one game."""

    def __init__(self, pool: Pool, name: str) -> None:
        self._pool, self._name = pool, name
        self._moves_sent = 0
        idle = pool._idle[name]
        while idle and idle[-1].has_ended():
            idle.pop().stop()
        self._process = idle.pop() if idle else None
        pool._games_in_progress[name] += 1

    def begin(self, seed: int | None, player: Player) -> Job[Fault | None]:
        """Have a fresh copy of the bot made, in a new process if none was idle."""
        pool = self._pool
        if self._process is None:
            self._process = pool._start(self._name)
            if fault := (yield from pool._load(self._process, self._name)):
                return fault
        return (
            yield from pool._ask_within_load_limit(
                self._process, "begin", seed, str(player)
            )
        )

    def ask_for_move(self, moves: Sequence[str]) -> Job[Answer]:
        """Bring the process up to date with the game's moves, and ask for the next."""
        assert self._process is not None
        new_moves, self._moves_sent = moves[self._moves_sent :], len(moves)
        seconds = self._pool._limits.move_seconds
        return self._process.ask(
            "move", (new_moves,), seconds, _faults.too_slow(seconds)
        )

    def give_back(self) -> str:
        """Return what the bot printed in this game."""
        self._pool._games_in_progress[self._name] -= 1
        if self._process is None:
            return ""
        if self._process.is_usable:
            self._pool._idle[self._name].append(self._process)
        return self._process.output.take()


def _run_jobs(
    jobs: Iterator[Job[T]], at_once: int, reader: pipes.PipeReader
) -> Iterator[T]:
    """Keep several jobs going in this thread, and yield each result as it ends."""
    waiting: dict[BotProcess, Job[T]] = {}
    while True:
        if len(waiting) < at_once and (job := next(jobs, None)):
            ready = [job]
        elif waiting:
            ready = [waiting.pop(process) for process in _wait(list(waiting), reader)]
        else:
            return
        results = []
        for job in ready:
            try:
                process = next(job)  # It runs until it has to wait for a bot.
                waiting[process] = job
            except StopIteration as end:
                results.append(end.value)
        yield from results


def _wait(processes: list[BotProcess], reader: pipes.PipeReader) -> list[BotProcess]:
    """Wait until some of these have answered, ended or run out of time."""
    # A deadline is compared with the time before the last look at the pipes, so an
    # answer that arrived while we were busy is never taken for a late one.
    now = 0.0  # Before the first look, nothing counts as late.
    for looks in itertools.count():
        if due := [process for process in processes if process.is_due(now)]:
            break
        if looks > 1:
            time.sleep(0.001)  # Or a bot that prints without end would keep us busy.
        now = time.monotonic()
        reader.deliver(_LONGEST_WAIT)
    return due


def _check_can_start_processes() -> None:
    if host.is_importing_main:
        raise SystemExit("call the arena under `if __name__ == '__main__':`")
    if sys.platform in ("emscripten", "wasi"):
        raise PencilGamesError(
            "this Python runs in WebAssembly, which can't start processes: "
            "leave out workers= and move_seconds="
        )
    if getattr(sys, "frozen", False):
        raise PencilGamesError(
            "a frozen application has no Python to start for a bot's process, and "
            "would launch itself again: leave out workers= and move_seconds=, and "
            "limit the bots with bots.clock or their own seconds="
        )
