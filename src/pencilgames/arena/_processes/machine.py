"""What the machine has room for: processes, cores and memory."""

import contextlib
import math
import os
import sys
from pathlib import Path

# A process costs us three pipes, and a fork two more.
_FILES_FOR_A_PROCESS = 5
_FILES_TO_SPARE = 64


def room_for_processes(wanted: int) -> float:
    """How many the limit on open files allows, once it is raised if need be."""
    if sys.platform == "win32":
        return math.inf
    import resource

    limit, highest = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit == resource.RLIM_INFINITY:
        return math.inf
    needed = 4 * _FILES_TO_SPARE + _FILES_FOR_A_PROCESS * wanted
    needed = needed if highest == resource.RLIM_INFINITY else min(needed, highest)
    if limit < needed:
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, highest))
            limit = needed
    return (limit - _FILES_TO_SPARE) // _FILES_FOR_A_PROCESS


def usable_cores() -> int:
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
        with contextlib.suppress(OSError, ValueError):
            quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
            cores = min(cores, math.ceil(quota / period))
    return cores


def half_of_the_memory() -> int | None:
    """The usual limit for each bot, in MiB."""
    if sys.platform == "linux":
        total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        with contextlib.suppress(OSError, ValueError):
            total = min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
        return max(256, total // 2 // 2**20)
    return None
