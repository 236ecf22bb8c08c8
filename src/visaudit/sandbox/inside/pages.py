"""A fork copies each page when it first writes to it, and Python writes to whatever it looks at.

That is a third of a small script's time, so a spare child does it ahead while nothing is running.
"""

import ctypes
import re
import select
import socket
from contextlib import suppress
from pathlib import Path

from visaudit.sandbox.inside.libc import libc

_MADV_POPULATE_WRITE = 23
_STEP = 1 << 19
_PRIVATE = re.compile(rb"^(\w+)-(\w+) rw-p .*?^Anonymous: +(\d+)", re.MULTILINE | re.DOTALL)


def copy_ahead(until: socket.socket) -> None:
    """Stops as soon as there is something to read."""
    work = select.poll()
    work.register(until, select.POLLIN)
    with suppress(FileNotFoundError):
        for match in _PRIVATE.finditer(Path("/proc/self/smaps").read_bytes()):
            start, end, kilobytes_used = int(match[1], 16), int(match[2], 16), int(match[3])
            if kilobytes_used * 1024 < (end - start) / 2:
                continue
            for address in range(start, end, _STEP):
                if work.poll(0):
                    return
                size = ctypes.c_size_t(min(_STEP, end - address))
                libc.madvise(ctypes.c_void_p(address), size, _MADV_POPULATE_WRITE)
