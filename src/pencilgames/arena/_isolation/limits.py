"""What a bot may use, and what the machine has."""

import contextlib
import math
import os
import sys
from pathlib import Path
from typing import NamedTuple


class Limits(NamedTuple):
    move_seconds: float | None
    load_seconds: float
    # `None` stands for a fair share of the machine.
    memory_mb: int | None


def usable_cores() -> int:
    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
        with contextlib.suppress(OSError, ValueError):
            quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
            cores = min(cores, math.ceil(quota / period))
    return cores


def memory_share(workers: int) -> int | None:
    """Half of the machine's memory, divided among the games, in MiB."""
    if sys.platform == "linux":
        total = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
        with contextlib.suppress(OSError, ValueError):
            total = min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
        return max(256, (total >> 21) // workers)
    return None


def limit_memory(megabytes: int | None) -> None:
    """Let this process allocate only so much more. Only Linux enforces such a limit."""
    if sys.platform == "linux" and megabytes:
        import resource

        with contextlib.suppress(OSError, ValueError, OverflowError):
            pages = int(Path("/proc/self/statm").read_text().split()[5])
            limit = pages * resource.getpagesize() + (megabytes << 20)
            _, hard = resource.getrlimit(resource.RLIMIT_DATA)
            limit = limit if hard == resource.RLIM_INFINITY else min(limit, hard)
            resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
            # If the whole machine runs out, a bot is then ended before the referee.
            Path("/proc/self/oom_score_adj").write_text("1000")
