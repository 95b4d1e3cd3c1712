"""Playing fixtures in worker processes that bots may hang or kill."""

import contextlib
import multiprocessing
import pickle
import time
from collections import deque
from collections.abc import Generator, Iterator, Mapping
from multiprocessing.connection import wait
from typing import Any

from pencilgames._core.errors import PencilGamesError
from pencilgames._core.protocol import Bot
from pencilgames.arena import _blame
from pencilgames.arena._fixtures import Fixture, Report, unsendable
from pencilgames.arena._worker import Progress, end_group, serve
from pencilgames.records import Record

# A second fixture waits in each worker, so that it never waits for us.
_QUEUED = 2
_LOOK_EVERY = 0.02


def play_in_workers(
    setup: Record[Any],
    bots: Mapping[str, Bot[Any]],
    fixtures: Iterator[Fixture],
    workers: int,
    move_seconds: float | None,
) -> Generator[tuple[Fixture, Record[Any]], None, None]:
    """Yield each game as it ends. Closing the generator ends every worker."""
    pool = _Pool(setup, bots, fixtures, move_seconds)
    try:
        for _ in range(workers):
            pool.add_worker()
        yield from pool.run()
    finally:
        for worker in pool.workers:
            worker.stop()


def _pickled(what: str, thing: object) -> bytes:
    try:
        return pickle.dumps(thing)
    except Exception as error:
        raise unsendable(what, error) from None


class _Worker:
    def __init__(self, arguments: tuple[Any, ...]) -> None:
        # Asking for the default context would fix it for the whole program.
        method = multiprocessing.get_start_method(allow_none=True)
        context: Any = multiprocessing.get_context(
            method or multiprocessing.get_all_start_methods()[0]
        )
        self.progress = Progress(context)
        self.connection, far_end = context.Pipe()
        self.process = context.Process(
            target=serve, args=(far_end, self.progress, *arguments)
        )
        self.fixtures: deque[Fixture] = deque()
        self.is_ready = False
        self.has_hung_up = False
        with far_end:
            self.process.start()

    def send(self, fixture: Fixture) -> None:
        self.fixtures.append(fixture)
        # If the worker has died, the next look at it will tell.
        with contextlib.suppress(OSError):
            self.connection.send(fixture)

    def receive(self) -> Iterator[tuple[Fixture, Report]]:
        """Take one message, which must be waiting."""
        try:
            message = self.connection.recv()
        except (EOFError, OSError):
            self.has_hung_up = True
            return
        if isinstance(message, Exception):
            raise message
        self.is_ready = True
        if message:
            yield self.fixtures.popleft(), message

    def is_overdue(self, move_seconds: float | None) -> bool:
        since = self.progress.since
        return bool(move_seconds and since and time.monotonic() - since > move_seconds)

    def kill(self) -> None:
        end_group(self.process.pid)
        self.process.kill()
        self.process.join()

    def stop(self) -> None:
        if not self.connection.closed:
            self.kill()
            self.connection.close()


class _Pool:
    def __init__(
        self,
        setup: Record[Any],
        bots: Mapping[str, Bot[Any]],
        fixtures: Iterator[Fixture],
        move_seconds: float | None,
    ) -> None:
        self._setup = setup
        self._move_seconds = move_seconds
        self._arguments = (
            _pickled("the game", setup),
            {name: _pickled(f"the bot {name!r}", bot) for name, bot in bots.items()},
            move_seconds,
        )
        self._fixtures = fixtures
        self._returned: deque[Fixture] = deque()
        self._retried: set[int] = set()
        self.workers: list[_Worker] = []

    def add_worker(self) -> None:
        self.workers.append(_Worker(self._arguments))

    def run(self) -> Iterator[tuple[Fixture, Record[Any]]]:
        while self._hand_out():
            waiting = wait([worker.connection for worker in self.workers], _LOOK_EVERY)
            for worker in list(self.workers):
                reports = list(worker.receive()) if worker.connection in waiting else []
                if not reports and (
                    worker.has_hung_up
                    or worker.is_overdue(self._move_seconds)
                    or not worker.process.is_alive()
                ):
                    reports = self._replace(worker)
                for fixture, report in reports:
                    yield fixture, report.record(self._setup, fixture)

    def _hand_out(self) -> bool:
        """Top up the workers, and say whether any game is still to end."""
        for queued in range(_QUEUED):
            for worker in self.workers:
                if len(worker.fixtures) <= queued and (fixture := self._next()):
                    worker.send(fixture)
        return any(worker.fixtures for worker in self.workers)

    def _next(self) -> Fixture | None:
        return (
            self._returned.popleft() if self._returned else next(self._fixtures, None)
        )

    def _replace(self, worker: _Worker) -> list[tuple[Fixture, Report]]:
        """End a worker that hangs or has died, and settle the games that it had."""
        if worker.has_hung_up:
            # It is on its way out, and its own exit code says more than our kill's.
            worker.process.join(0.5)
        was_alive = worker.process.is_alive() and not worker.has_hung_up
        asked = worker.progress.since if worker.is_overdue(self._move_seconds) else None
        worker.kill()
        reports: list[tuple[Fixture, Report]] = []
        while not worker.has_hung_up and worker.connection.poll():
            reports += worker.receive()
        worker.connection.close()
        if not worker.is_ready:
            raise PencilGamesError(
                f"a worker process ended with code {worker.process.exitcode} as it "
                "started: in a script, call tournament under "
                "`if __name__ == '__main__':`"
            )
        if worker.fixtures and (report := self._verdict(worker, was_alive, asked)):
            reports.append((worker.fixtures.popleft(), report))
        self._returned += worker.fixtures
        self.workers.remove(worker)
        self.add_worker()
        return reports

    def _verdict(
        self, worker: _Worker, was_alive: bool, overdue_since: float | None
    ) -> Report | None:
        """The forfeit in a dead worker's game, or `None` to play that game again."""
        fixture, code = worker.fixtures[0], worker.process.exitcode
        if not worker.progress.since:
            if not was_alive and fixture.number in self._retried:
                raise PencilGamesError(
                    f"a worker process ended with code {code} while no bot was "
                    f"thinking, twice in the game with seed {fixture.seed}"
                )
            self._retried.add(fixture.number)
            return None
        moves = fixture.opening + worker.progress.moves
        state = Report(moves, None).record(self._setup, fixture).state
        player = self._setup.game.current_player(state)
        if not was_alive:
            return Report(moves, _blame.crash(player, code))
        # The slow bot may have answered just before the kill, and another been asked.
        if worker.progress.since == overdue_since:
            return Report(moves, _blame.timeout(player, self._move_seconds))
        return None
