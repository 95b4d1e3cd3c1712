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
_LONGEST_WAIT = 0.05


class Pool:
    """Starts processes as games need them, and keeps them for later games."""

    def __init__(self, run: Run, may_fork: bool) -> None:
        _check_can_start_processes()
        setup, bots, options = run.setup, run.bots, run.options
        self._setup, self._bots, self._logs = setup, bots, options.logs
        self._workers, self._times = options.workers or 1, options.times
        memory_mb = options.limits.memory_mb or machine.half_of_the_memory()
        self._limits = options.limits._replace(memory_mb=memory_mb)
        self._forks = {n for n in bots if may_fork and sending.should_fork(bots[n])}
        self._requests = sending.load_requests(setup, bots, self._forks, self._limits)
        self._idle: defaultdict[str, list[BotProcess]] = defaultdict(list)
        self._games_in_progress: Counter[str] = Counter()
        self._started: list[BotProcess] = []
        self._unloadable: dict[str, Fault] = {}
        self._reader, self._owner = pipes.new_reader(), os.getpid()
        self._spell = spellings_of(setup.game)
        self._most_processes = machine.room_for_processes(len(bots) + 2 * self._workers)

    def __enter__(self) -> Self:
        if self._forks:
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
            begin = "begin", scheduled.seed, str(player)
            if fault := (yield from self._load(process, names[player], begin)):
                referee.rule_on(player, fault)
                break
        seconds, sent = self._limits.move_seconds, dict.fromkeys(Player, 0)
        late = _faults.too_slow(seconds)
        while mover := referee.player_to_move():
            new_moves, sent[mover] = referee.moves[sent[mover] :], len(referee.moves)
            answer = yield from processes[mover].ask(("move", new_moves), seconds, late)
            referee.rule_on(mover, *answer)
        outputs = list(map(self._give_back, processes.values(), names.values()))
        return scheduled.finished(referee, self._times, outputs)

    def _idle_bots_first(
        self, games: Iterator[ScheduledGame]
    ) -> Iterator[ScheduledGame]:
        """Of the next few games, prefer one whose bots need no second process."""
        size = min(len(self._bots) ** 2, _MOST_GAMES_TO_LOOK_AHEAD)
        window = list(itertools.islice(games, size))
        while window:
            busy = {name for name in +self._games_in_progress if not self._idle[name]}
            free = (at for at, g in enumerate(window) if busy.isdisjoint(g.players))
            yield window.pop(next(free, 0))
            window += itertools.islice(games, 1)

    def load_all(self) -> None:
        """Load each bot once. Raise `ArgumentError` if one that must play fails."""
        jobs = map(self._load_first, self._bots)
        outputs = dict(_run_jobs(jobs, machine.usable_cores(), self._reader))
        errors = []
        for name, bot in self._bots.items():
            if fault := self._unloadable.get(name):
                what, cause = f"the bot {quote(name)}", summary(fault.error)
                if isinstance(bot, LazyBot):
                    errors += [] if bot.is_optional else [f"can't load {name}: {cause}"]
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
        """Return the bot's name, and what it printed while it loaded."""
        process = self._borrow(name)
        if fault := (yield from self._load(process, name)):
            self._unloadable[name] = fault
        return name, self._give_back(process, name)

    def _borrow(self, name: str) -> BotProcess:
        """One of a bot's idle processes, or else a new one."""
        self._games_in_progress[name] += 1
        idle = self._idle[name]
        while idle and idle[-1].is_broken:
            idle.pop().stop()
        return idle.pop() if idle else self._start(name)

    def _give_back(self, process: BotProcess, name: str) -> str:
        """Return what the bot has printed since its process was borrowed."""
        self._games_in_progress[name] -= 1
        if process.is_in_last_game:
            process.stop()
        if process.is_usable:
            self._idle[name].append(process)
        return process.output.take()

    def _start(self, name: str) -> BotProcess:
        self._started = [each for each in self._started if each.is_usable]
        if len(self._started) >= self._most_processes:
            self._stop_an_idle_process()
        fork, keep_output = name in self._forks, bool(self._logs)
        self._started.append(BotProcess(self._reader, self._watcher, fork, keep_output))
        return self._started[-1]

    def _stop_an_idle_process(self) -> None:
        """The newest goes. Bots take turns, so it is the last to be needed again."""
        idle = {each: name for name, kept in self._idle.items() for each in kept}
        if process := next(filter(idle.__contains__, reversed(self._started)), None):
            self._idle[idle[process]].remove(process)
            process.stop()

    def _load(
        self, process: BotProcess, name: str, *then: tuple[object, ...]
    ) -> Job[Fault | None]:
        """Load the bot if need be. Any later request has the same time limit."""
        seconds = self._limits.load_seconds
        late = Fault("timeout", f"not loaded within {seconds:g} seconds")
        load = [] if process.is_loaded else [("load", self._requests[name])]
        for request in (*load, *then):
            reply, _ = yield from process.ask(request, seconds, late)
            if isinstance(reply, Fault):
                if not process.is_loaded:
                    process.stop()
                return reply
            process.is_loaded = True
            process.is_in_last_game = reply == host.LAST_GAME
        return None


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
