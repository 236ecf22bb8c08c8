"""One warm, confined process that runs Vega for every script. It is replaced whenever it fails.

Starting V8 takes forty times as long as laying a chart out, and a fork can't inherit it.
"""

import base64
import os
import threading
import time
from pathlib import Path

from msgspec.structs import replace

from visaudit.readers import converter
from visaudit.sandbox import wire
from visaudit.sandbox.browser import RenderError
from visaudit.sandbox.child import Child, ServerLostError, StoppedError
from visaudit.sandbox.records import MIB, Limits

_LIMITS = Limits(output=512 * MIB, flood=512 * MIB)
_LIFETIME = 64 * MIB
"""How much it is sent before it is replaced, since a worker remembers all its code."""


class Vega:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._child: Child | None = None
        self._sent = 0

    def convert(self, task: str, spec: str, seconds: float) -> tuple[bytes, float]:
        """The result, and how long the call waited its turn. Arguments only ever pass as data."""
        code = f"print(); print(b64encode(convert({task!a}, {spec!a})).decode())".encode()
        asked = time.monotonic()
        with self._lock:
            for _ in range(2):  # A chart is blamed only if it also brings down a fresh process.
                if self._sent > _LIFETIME:
                    self._close()
                fresh = self._child is None
                try:
                    child = self._child = self._child or self._start()
                    queued, self._sent = time.monotonic() - asked, self._sent + len(code)
                    child.limits = replace(_LIMITS, seconds=seconds)
                    error = child.exchange(code).error
                except (StoppedError, ServerLostError) as stopped:
                    self._close()
                    cause = getattr(stopped, "failure", stopped)
                    if fresh or getattr(cause, "type", "") == "timeout":
                        break
                except BaseException:
                    self._close()
                    raise
                else:
                    if error:
                        raise RenderError(error.message)
                    return base64.b64decode(str(child.output).splitlines()[-1]), queued
        raise RenderError(f"Vega failed: {cause}")

    def _start(self) -> Child:
        child = self._child = Child([], _LIMITS, batch=False)
        child.exchange(wire.OpenWorker(os.fsencode(child.scratch), _LIMITS))
        source = Path(converter.__file__).read_text(encoding="utf-8")
        child.exchange(f"{source}\nfrom base64 import b64encode".encode())
        return child

    def _close(self) -> None:
        if self._child:
            self._child.close()
        self._child, self._sent = None, 0


vega = Vega()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: Vega.__init__(vega))
