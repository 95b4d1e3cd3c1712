"""The processes of a field of bots, and the games that are played through them."""

import atexit
import itertools
import os
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Self

from pencilgames._core.errors import ArgumentError, PencilGamesError, quote
from pencilgames._core.protocol import Player
from pencilgames._system import pipes
from pencilgames._system.tracebacks import summary
from pencilgames._system.watcher import Watcher
from pencilgames.arena import _faults
from pencilgames.arena._faults import Fault
from pencilgames.arena._options import Run
from pencilgames.arena._processes import host, machine, sending
from pencilgames.arena._processes.bot_process import BotProcess, Job, T
from pencilgames.arena._referee import Referee, spellings_of
from pencilgames.arena._schedule import FinishedGame, ScheduledGame
from pencilgames.bots._loading import LazyBot

_MOST_GAMES_TO_LOOK_AHEAD = 2000
_LONGEST_WAIT_SECONDS = 0.05
_PAUSE_SECONDS = 0.001


class Pool:
    """Plays games with each bot in its own process, which is reused for later games."""

    def __init__(self, run: Run, may_fork: bool) -> None:
        _check_can_start_processes()
        options = run.options
        self._setup = run.setup
        self._bots = run.bots
        self._logs = options.logs
        self._workers = options.workers or 1
        self._times = options.times
        memory_mb = options.limits.memory_mb or machine.half_of_the_memory()
        self._limits = options.limits._replace(memory_mb=memory_mb)
        # The names of the bots whose processes are forked.
        self._forks = {
            name
            for name, bot in run.bots.items()
            if may_fork and sending.should_fork(bot)
        }
        self._load_requests = sending.load_requests(
            run.setup, run.bots, self._forks, self._limits
        )
        # These three are by the bot's name.
        self._idle: defaultdict[str, list[BotProcess]] = defaultdict(list)
        self._games_in_progress: Counter[str] = Counter()
        self._unloadable: dict[str, Fault] = {}
        self._started: list[BotProcess] = []
        self._reader = pipes.new_reader()
        self._owner_pid = os.getpid()
        self._spell = spellings_of(run.setup.game)
        # Each bot may keep an idle process, and each game in progress uses two.
        wanted = len(run.bots) + 2 * self._workers
        self._most_processes = machine.room_for_processes(wanted)

    def __enter__(self) -> Self:
        if self._forks:
            # This module's exit hook waits for every fork. Hooks run in reverse order,
            # so it must be registered before ours, which kills them.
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
        """Kill every bot's process, unless this is a fork of the pool's owner."""
        if os.getpid() == self._owner_pid:
            for process in self._started:
                process.stop()

    def play(self, games: Iterator[ScheduledGame]) -> Iterator[FinishedGame]:
        """Play several games at a time, and yield each as it ends."""
        jobs = map(self._play_one, self._idle_bots_first(games))
        return _run_jobs(jobs, self._workers, self._reader)

    def _play_one(self, scheduled: ScheduledGame) -> Job[FinishedGame]:
        """Referee one game. Each `yield from` lets other games run while it waits."""
        referee = Referee(self._setup, scheduled.opening, self._spell)
        names = dict(zip(Player, scheduled.players))
        for player, name in names.items():
            if fault := self._unloadable.get(name):
                fault = Fault(fault.reason, f"can't be loaded:\n{fault.error}")
                referee.rule_on(player, fault)
                return scheduled.finished(referee, self._times)

        processes = {player: self._borrow(name) for player, name in names.items()}
        for player, process in processes.items():
            fault = yield from self._load(process, names[player])
            if not fault:
                fault = yield from self._begin(process, scheduled.seed, player)
            if fault:
                referee.rule_on(player, fault)
                break

        # Each bot learnt its time limit when it was loaded, and times its own moves.
        # Here the limit only says when to kill a process that has not answered.
        seconds = self._limits.move_seconds
        fault_if_late = _faults.too_slow(seconds)
        # How many of the game's moves each bot's process has been told.
        moves_sent = dict.fromkeys(Player, 0)
        while mover := referee.player_to_move():
            request = ("move", referee.moves[moves_sent[mover] :])
            moves_sent[mover] = len(referee.moves)
            answer = yield from processes[mover].ask(request, seconds, fault_if_late)
            referee.rule_on(mover, answer.move_or_fault, answer.seconds)

        outputs = []
        for player, process in processes.items():
            outputs.append(self._give_back(process, names[player]))
        return scheduled.finished(referee, self._times, outputs)

    def _idle_bots_first(
        self, games: Iterator[ScheduledGame]
    ) -> Iterator[ScheduledGame]:
        """Yield the games, reordered a little so that fewer processes are needed."""
        size = min(len(self._bots) ** 2, _MOST_GAMES_TO_LOOK_AHEAD)
        upcoming = list(itertools.islice(games, size))
        while upcoming:
            yield upcoming.pop(self._index_of_next_game(upcoming))
            upcoming += itertools.islice(games, 1)

    def _index_of_next_game(self, games: list[ScheduledGame]) -> int:
        """The index of the first game whose bots need no second process, or else 0."""
        busy = {
            name
            for name, count in self._games_in_progress.items()
            if count > 0 and not self._idle[name]
        }
        for index, game in enumerate(games):
            if busy.isdisjoint(game.players):
                return index
        return 0

    def load_all(self) -> None:
        """Load each bot once. Raise `ArgumentError` if one that must play fails."""
        jobs = map(self._load_first, self._bots)
        outputs = dict(_run_jobs(jobs, machine.usable_cores(), self._reader))
        errors = []
        for name, bot in self._bots.items():
            if fault := self._unloadable.get(name):
                what = f"the bot {quote(name)}"
                cause = summary(fault.error)
                if isinstance(bot, LazyBot):
                    if not bot.is_optional:
                        errors.append(f"can't load {name}: {cause}")
                elif fault.reason == "error":
                    errors.append(str(sending.unsendable(what, cause)))
                else:
                    errors.append(f"can't load {what}: {cause}")
        if errors:
            raise ArgumentError("; ".join(errors))
        if self._logs:
            for name, output in outputs.items():
                fault = self._unloadable.get(name)
                self._logs.add_loading(name, output, fault.error if fault else "")

    def _load_first(self, name: str) -> Job[tuple[str, str]]:
        """Load a bot for the first time, and return its name and what it printed.

        If it can't be loaded, the fault is kept, and the bot forfeits its games.
        """
        process = self._borrow(name)
        fault = yield from self._load(process, name)
        if fault:
            self._unloadable[name] = fault
        return name, self._give_back(process, name)

    def _borrow(self, name: str) -> BotProcess:
        """Take one of a bot's idle processes, or else start a new one."""
        self._games_in_progress[name] += 1
        idle = self._idle[name]
        while idle and idle[-1].is_broken:
            idle.pop().stop()
        return idle.pop() if idle else self._start(name)

    def _give_back(self, process: BotProcess, name: str) -> str:
        """Put a borrowed process back in the pool, and return what its bot printed."""
        self._games_in_progress[name] -= 1
        if process.is_in_last_game:
            process.stop()
        if process.is_usable:
            self._idle[name].append(process)
        return process.output.take()

    def _start(self, name: str) -> BotProcess:
        """Start a process for a bot, after stopping an idle one if there is no room."""
        self._started = [each for each in self._started if each.is_usable]
        if len(self._started) >= self._most_processes:
            self._stop_an_idle_process()
        process = BotProcess(
            self._reader,
            self._watcher,
            fork=name in self._forks,
            keep_output=bool(self._logs),
        )
        self._started.append(process)
        return process

    def _stop_an_idle_process(self) -> None:
        """Stop the newest of the idle processes, if there are any.

        Bots take turns, so the newest is the last that will be needed again.
        """
        owners = {each: name for name, idle in self._idle.items() for each in idle}
        for process in reversed(self._started):
            if process in owners:
                self._idle[owners[process]].remove(process)
                process.stop()
                return

    def _load(self, process: BotProcess, name: str) -> Job[Fault | None]:
        """Load a bot into a process that has none yet, and return any fault."""
        if process.is_loaded:
            return None
        request = ("load", self._load_requests[name])
        reply = yield from self._ask_within_load_time(process, request)
        if isinstance(reply, Fault):
            process.stop()
            return reply
        process.is_loaded = True
        return None

    def _begin(
        self, process: BotProcess, seed: int, player: Player
    ) -> Job[Fault | None]:
        """Have a process make a fresh bot for a new game, and return any fault."""
        request = ("begin", seed, str(player))
        reply = yield from self._ask_within_load_time(process, request)
        if isinstance(reply, Fault):
            return reply
        process.is_in_last_game = reply == host.LAST_GAME
        return None

    def _ask_within_load_time(
        self, process: BotProcess, request: tuple[object, ...]
    ) -> Job[str | Fault]:
        """Send a request that may take `load_seconds`, and return its reply."""
        seconds = self._limits.load_seconds
        timeout = Fault("timeout", f"not loaded within {seconds:g} seconds")
        answer = yield from process.ask(request, seconds, timeout)
        return answer.move_or_fault


def _run_jobs(
    jobs: Iterator[Job[T]], at_once: int, reader: pipes.PipeReader
) -> Iterator[T]:
    """Keep several jobs going in this thread, and yield each result as it ends."""
    waiting: dict[BotProcess, Job[T]] = {}
    while True:
        new_job = next(jobs, None) if len(waiting) < at_once else None
        if new_job:
            ready = [new_job]
        elif waiting:
            due = _wait(list(waiting), reader)
            ready = [waiting.pop(process) for process in due]
        else:
            return
        results = []
        for job in ready:
            try:
                process = next(job)  # The job runs until it has to wait for a bot.
                waiting[process] = job
            except StopIteration as end:
                results.append(end.value)
        yield from results


def _wait(processes: list[BotProcess], reader: pipes.PipeReader) -> list[BotProcess]:
    """Wait until some processes have answered, ended or timed out, and return them."""
    # A deadline is compared with the time before the last look at the pipes, so an
    # answer that arrived while we were busy is never taken for a late one.
    now = 0.0  # Before the first look, nothing counts as late.
    looks = 0
    while True:
        due = [process for process in processes if process.is_due(now)]
        if due:
            return due
        if looks > 1:
            # Without a pause, a bot that prints without end would keep us busy.
            time.sleep(_PAUSE_SECONDS)
        now = time.monotonic()
        reader.deliver(_LONGEST_WAIT_SECONDS)
        looks += 1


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
