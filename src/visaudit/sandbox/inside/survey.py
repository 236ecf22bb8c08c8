"""Learn which pages a fork will copy, from one that runs a very plain chart.

Two thirds of the pages that any script copies are the same ones, so a spare fork can copy those
while it waits.
"""

import os
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

from visaudit.readers.depth import Depth
from visaudit.sandbox import wire
from visaudit.sandbox.inside import fork, pages, script
from visaudit.sandbox.inside.confinement import Confinement
from visaudit.sandbox.records import DEFAULT_LIMITS

_PLAIN_CHART = """
import matplotlib.pyplot as plt
figure, ax = plt.subplots(figsize=(4, 3))
ax.plot([0, 1], [1, 2], color="#123456")
ax.set_title("Title")
plt.show()
"""


def common_pages(memory: list[pages.Stretch], confinement: Confinement) -> list[pages.Stretch]:
    """Empty if the survey fails, which costs only time."""
    ours, theirs = socket.socketpair()
    with ours, tempfile.TemporaryDirectory(dir=Path.cwd()) as scratch:
        with theirs:
            if (pid := os.fork()) == 0:
                try:
                    theirs.sendall(wire.pack(_survey(memory, Path(scratch), confinement)))
                finally:
                    os._exit(0)
        found: list[pages.Stretch] = []
        with suppress(EOFError):
            found = wire.receive(ours, list[pages.Stretch])
        os.waitpid(pid, 0)
    return found


def _survey(
    memory: list[pages.Stretch], scratch: Path, confinement: Confinement
) -> list[pages.Stretch]:
    pagemap = os.open("/proc/self/pagemap", os.O_RDONLY)
    fork.settle_in(scratch, confinement)
    job = wire.RunScript(_PLAIN_CHART, {}, None, Depth.READ, DEFAULT_LIMITS)
    wire.pack(script.run(job, scratch, confinement))
    return pages.copied(memory, pagemap)
