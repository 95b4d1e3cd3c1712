"""Keeping several games going in one thread, each waiting on a bot's process."""

import itertools
import time
from collections.abc import Iterator

from pencilgames.arena._isolation.pipes import Inbox
from pencilgames.arena._isolation.process import BotProcess, Job, T

_TICK = 0.05


def run_jobs(jobs: Iterator[Job[T]], at_once: int, inbox: Inbox) -> Iterator[T]:
    """Yield each job's result as it ends."""
    waiting: dict[BotProcess, Job[T]] = {}
    while True:
        if len(waiting) < at_once and (job := next(jobs, None)):
            ready = [job]
        elif waiting:
            ready = [waiting.pop(process) for process in _wait(list(waiting), inbox)]
        else:
            return
        results = []
        for job in ready:
            try:
                waiting[next(job)] = job
            except StopIteration as end:
                results.append(end.value)
        yield from results


def _wait(processes: list[BotProcess], inbox: Inbox) -> list[BotProcess]:
    # A deadline is compared with the time before the last look at the pipes, so an
    # answer that arrived while we were busy is never taken for a late one.
    now = 0.0
    for looks in itertools.count():
        if due := [process for process in processes if process.is_due(now)]:
            break
        if looks > 1:
            time.sleep(0.001)  # Or a bot that prints without end would keep us busy.
        now = time.monotonic()
        inbox.deliver(_TICK)
    return due
