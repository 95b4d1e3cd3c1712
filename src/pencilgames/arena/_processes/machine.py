"""What the machine has room for: processes, cores and memory."""

import contextlib
import math
import os
import sys
from pathlib import Path

# A process costs us three pipes, and a fork two more.
_FILES_FOR_A_PROCESS = 5
# The rest of the program needs to open files too.
_FILES_TO_SPARE = 64
_SPARE_FILES_TO_ASK_FOR = 256
_LEAST_MEMORY_MB = 256
BYTES_PER_MB = 2**20


def room_for_processes(wanted: int) -> float:
    """Return how many bot processes the limit on open files allows.

    If the limit is too low for `wanted` processes, try to raise it first.
    """
    if sys.platform == "win32":
        return math.inf
    import resource

    limit, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit == resource.RLIM_INFINITY:
        return math.inf
    needed = _SPARE_FILES_TO_ASK_FOR + _FILES_FOR_A_PROCESS * wanted
    if hard_limit != resource.RLIM_INFINITY:
        needed = min(needed, hard_limit)
    if limit < needed:
        with contextlib.suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard_limit))
            limit = needed
    return (limit - _FILES_TO_SPARE) // _FILES_FOR_A_PROCESS


def usable_cores() -> int:
    """How many cores this process may use, allowing for a container's CPU quota."""
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
        with contextlib.suppress(OSError, ValueError):
            quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
            cores = min(cores, math.ceil(quota / period))
    return cores


def half_of_the_memory() -> int | None:
    """Half of the machine's or the container's memory in MiB, or `None` off Linux."""
    if sys.platform == "linux":
        total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        with contextlib.suppress(OSError, ValueError):
            total = min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
        return max(_LEAST_MEMORY_MB, total // 2 // BYTES_PER_MB)
    return None
