"""How much to do at once."""

import os

ONLINE_WORKERS = 8


def default_workers(*, online: bool) -> int:
    """Work that waits on a model needs more threads than there are cores."""
    if online:
        return ONLINE_WORKERS
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
