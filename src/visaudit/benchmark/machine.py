"""How much to do at once."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

ONLINE_WORKERS = 8


def default_workers(*, online: bool) -> int:
    """Work that waits on a model needs more threads than there are cores."""
    if online:
        return ONLINE_WORKERS
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def side_by_side(
    work: Callable[[T], R], items: Iterable[T], workers: int | None = None
) -> Iterator[Iterator[R]]:
    """Each item's result, in order. A failure or Ctrl-C drops the work that hasn't begun."""
    pool = ThreadPoolExecutor(workers or default_workers(online=False))
    try:
        yield pool.map(work, items)
    finally:
        pool.shutdown(cancel_futures=True)
