"""Make forks cheap. They cost more than a small script does, nearly all of it in memory pages.

Each of these is only advice to Linux. Where it isn't taken, forks are slower and no different.
"""

import ctypes
import mmap
import os
import re
from collections.abc import Iterable
from pathlib import Path

from visaudit.sandbox.inside.libc import libc

_MADV_POPULATE_WRITE, _MADV_COLLAPSE = 23, 25
_HUGE_PAGE = 1 << 21
_EXCLUSIVELY_MAPPED = 1 << 56
_PRIVATE = re.compile(rb"^(\w+)-(\w+) rw-p .*?^Anonymous: +(\d+)", re.MULTILINE | re.DOTALL)

Stretch = tuple[int, int]
"""Addresses, from and up to."""

_madvise = libc.madvise
_madvise.argtypes = ctypes.c_size_t, ctypes.c_size_t, ctypes.c_int


def in_use() -> list[Stretch]:
    """This process's own memory, without what it has merely reserved."""
    maps = _PRIVATE.findall(Path("/proc/self/smaps").read_bytes())
    sized = ((int(start, 16), int(end, 16), int(used) * 1024) for start, end, used in maps)
    return [(start, end) for start, end, used in sized if used > (end - start) / 8]


def enlarge(memory: Iterable[Stretch]) -> None:
    """Move memory into huge pages, which a fork inherits and an exit drops in bulk."""
    for start, end in memory:
        for address in range(start + -start % _HUGE_PAGE, end - _HUGE_PAGE + 1, _HUGE_PAGE):
            _madvise(address, _HUGE_PAGE, _MADV_COLLAPSE)


def copied(memory: Iterable[Stretch], pagemap: int) -> list[Stretch]:
    """In a fork: the pages that it has written to, and so no longer shares."""
    import numpy as np

    found: list[Stretch] = []
    for start, end in memory:
        first, count = start // mmap.PAGESIZE, (end - start) // mmap.PAGESIZE
        entries = np.frombuffer(os.pread(pagemap, count * 8, first * 8), np.uint64)
        own = entries & _EXCLUSIVELY_MAPPED != 0
        edges = start + np.flatnonzero(np.diff(own, prepend=False, append=False)) * mmap.PAGESIZE
        found += zip(edges[::2].tolist(), edges[1::2].tolist(), strict=True)
    return found


def copy_ahead(stretches: Iterable[Stretch]) -> None:
    """Python writes to whatever it looks at, and a fork copies each page that it writes to."""
    for start, end in stretches:
        _madvise(start, end - start, _MADV_POPULATE_WRITE)
