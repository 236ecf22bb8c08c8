"""This machine: how much to do at once, and what software it has."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from visaudit.benchmark.formats import checksum

T = TypeVar("T")
R = TypeVar("R")

ONLINE_WORKERS = 8
LIBRARIES = ("matplotlib", "numpy", "pandas", "plotly", "scipy", "seaborn")


@cache
def software() -> dict[str, str]:
    """All that a result may depend on: a checksum of our code, and the libraries' versions."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    code = checksum(b"\0".join(file.read_bytes() for file in files))[:12]
    return {"visaudit": code} | {name: version(name) for name in LIBRARIES}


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
