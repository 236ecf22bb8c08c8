"""The life of one child of the server."""

import gc
import os
import signal
import socket
import sys
import tempfile
import traceback
from pathlib import Path

from visaudit.sandbox import wire
from visaudit.sandbox.inside import cells, script
from visaudit.sandbox.inside.confinement import Confinement
from visaudit.sandbox.output import shorten


def live(handover: socket.socket, scratch: Path, confinement: Confinement) -> None:
    settle_in(scratch, confinement)
    handover.send(b".")  # Ready.
    descriptor, printed = socket.recv_fds(handover, 1, 2)[1]
    handover.close()
    os.dup2(printed, 1)
    os.dup2(printed, 2)
    os.close(printed)
    channel = socket.socket(fileno=descriptor)
    channel.set_inheritable(False)
    pid = os.getpid()

    def answer(reply: wire.Reply) -> None:
        if os.getpid() != pid:  # The code forked, and this is the copy.
            os._exit(0)
        channel.sendall(wire.pack(reply))

    try:
        job = wire.receive(channel, wire.RunScript | wire.OpenWorker)
        if isinstance(job, wire.RunScript):
            answer(script.run(job, scratch, confinement))
            os._exit(0)
        session = cells.Session(job, scratch, confinement)
        answer(wire.Reply())
        while True:
            answer(session.execute(wire.receive(channel, bytes)))
    except MemoryError:
        os._exit(wire.OUT_OF_MEMORY)
    except BaseException:
        answer(wire.Reply(fault=shorten(traceback.format_exc(), 8000)))


def settle_in(scratch: Path, confinement: Confinement) -> None:
    """All that a child can do before its work is known."""
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    os.setpgid(0, 0)
    temporary = scratch / "tmp"
    temporary.mkdir()
    tempfile.tempdir = os.environ["HOME"] = os.environ["TMPDIR"] = str(temporary)
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    sys.dont_write_bytecode = True
    gc.set_threshold(100_000)  # Most scripts end before their first collection.
    gc.enable()
    confinement.prepare()
