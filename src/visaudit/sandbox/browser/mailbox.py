"""How confined code reaches the broker: two named pipes, since it may open no socket.

Each message is a line of JSON, so one that a killed process left unfinished spoils no other.
`inside/sitecustomize.py` is the other end.
"""

import base64
import os
import select
import time
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

import msgspec

from visaudit.errors import VisAuditError
from visaudit.sandbox.browser.broker import broker, render_plotly
from visaudit.sandbox.browser.chromium import RenderError
from visaudit.sandbox.records import MIB

_MAX_SPEC = 256 * MIB


class _Letter(msgspec.Struct):
    id: str
    spec: str
    options: dict[str, str | float | None] = {}
    task: str = ""


Converter = Callable[[str, str, float], tuple[bytes, float]]
"""Given a task, a spec and the seconds allowed: the result, and the seconds spent queuing."""


class Mailbox:
    def __init__(self, folder: Path, converter: Converter | None = None) -> None:
        """Opens both pipes before any untrusted code could put something else in their place."""
        self._requests, self._replies = (_pipe(folder / name) for name in ("requests", "replies"))
        self._received = bytearray()
        self._converter = converter

    def fileno(self) -> int:
        return self._requests.fileno()

    def serve(self, deadline: float) -> float:
        """Answer any whole request. Returns the deadline, put off by the time spent queuing."""
        data = self._requests.read(MIB) or b""
        self._received += data
        if b"\n" in data:
            *lines, self._received = self._received.split(b"\n")
            for line in lines:
                with suppress(msgspec.DecodeError, UnicodeError):
                    deadline = self._answer(msgspec.json.decode(line, type=_Letter), deadline)
        elif len(self._received) > _MAX_SPEC:
            self._received.clear()
        return deadline

    def _answer(self, letter: _Letter, deadline: float) -> float:
        if (seconds := deadline - time.monotonic()) <= 0:
            return deadline
        try:
            if self._converter:
                image, queued = self._converter(letter.task, letter.spec, seconds)
            else:
                image = render_plotly(letter.spec, letter.options, seconds=seconds)
                queued = broker.queued.seconds
            deadline += queued
            answer = {"image": base64.b64encode(image).decode()}
        except (RenderError, VisAuditError) as error:
            answer = {"error": str(error)}
        unsent = memoryview(b"\n%s %s\n" % (letter.id.encode(), msgspec.json.encode(answer)))
        writable = select.poll()
        writable.register(self._replies, select.POLLOUT)
        while unsent and time.monotonic() < deadline and writable.poll(2000):
            unsent = unsent[self._replies.write(unsent) or 0 :]
        return deadline

    def close(self) -> None:
        self._requests.close()
        self._replies.close()


def _pipe(path: Path) -> FileIO:
    os.mkfifo(path, 0o600)
    return FileIO(os.open(path, os.O_RDWR | os.O_NONBLOCK), "r+")
