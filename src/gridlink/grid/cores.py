"""How many workers this process can keep busy."""

import os

_MOST_PROCESSES_ON_WINDOWS = 60


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_PROCESSES_ON_WINDOWS)
