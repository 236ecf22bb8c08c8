"""A headless Chromium with one blank page, driven over its DevTools pipe."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from visaudit.errors import VisAuditError
from visaudit.sandbox import launcher

_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
_FLAGS = (
    "--headless",
    "--remote-debugging-pipe",
    "--no-first-run",
    "--disable-gpu",
    "--enable-unsafe-swiftshader",  # WebGL traces, which plotly picks for over 1,000 points.
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-extensions",
    "--disable-breakpad",
    "--disable-dev-shm-usage",
    "--use-mock-keychain",
    "--password-store=basic",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",  # Numeric addresses too.
    "--js-flags=--max-old-space-size=2048",
)
# The pipe is descriptors 3 and 4. The shell outlives a killed client, and so can tidy up.
_SHELL = '"$@" 3<&0 4>&0 </dev/null; exec </dev/null; sleep 1; rm -rf "$HOME"'
_PAGE = (
    '<!doctype html><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; img-src data: blob:; style-src 'unsafe-inline'; "
    "script-src 'unsafe-eval'; worker-src blob:\"><body></body>"
)


class RenderError(Exception):
    """The figure can't be drawn."""


def find_browser() -> Path | None:
    """Chrome or Chromium: the one that VISAUDIT_BROWSER names, or else one on PATH."""
    setting = os.environ.get("VISAUDIT_BROWSER")
    found = map(shutil.which, [setting] if setting else _NAMES)
    return next((Path(path).absolute() for path in found if path), None)


def require_browser() -> Path:
    if browser := find_browser():
        return browser
    if setting := os.environ.get("VISAUDIT_BROWSER"):
        raise VisAuditError(f"VISAUDIT_BROWSER names {setting}, which is not a program.")
    raise VisAuditError(
        "A plotly image needs Chrome or Chromium. Put one on PATH, or name it in VISAUDIT_BROWSER."
    )


class Chromium:
    """Its methods raise OSError once it has crashed, and TimeoutError if it hangs."""

    def __init__(self, program: Path) -> None:
        # Not under TMPDIR, which may be too long for the path of the socket that Chromium makes.
        self._home = tempfile.mkdtemp(prefix="visaudit-browser-", dir="/tmp")
        self._pipe, theirs = launcher.socket_pair()
        self._session: dict[str, str] = {}
        self._received = bytearray()
        self._calls = 0
        flags = [*_FLAGS, f"--user-data-dir={self._home}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # Chromium won't start as root without it.
        with theirs:
            self.process = subprocess.Popen(
                ["/bin/sh", "-c", _SHELL, "sh", program, *flags, "about:blank"],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={"PATH": os.environ.get("PATH", os.defpath), "TZ": "UTC"}
                | dict.fromkeys(["HOME", "TMPDIR"], self._home),
                start_new_session=True,
            )

    def open_page(self, deadline: float) -> None:
        """A page that may load nothing: no address, and no file."""
        target = self._call("Target.createTarget", deadline, url="about:blank")["targetId"]
        attached = self._call("Target.attachToTarget", deadline, targetId=target, flatten=True)
        self._session = {"sessionId": attached["sessionId"]}
        self._call("Inspector.enable", deadline)
        self._call("Page.setDocumentContent", deadline, frameId=target, html=_PAGE)

    def evaluate(self, expression: str, deadline: float) -> Any:
        answer = self._call(
            "Runtime.evaluate",
            deadline,
            expression=expression,
            awaitPromise=True,
            returnByValue=True,
        )
        if details := answer.get("exceptionDetails"):
            description = details.get("exception", {}).get("description", details["text"])
            raise RenderError(description.partition("\n")[0])
        return answer["result"].get("value")

    def _call(self, method: str, deadline: float, **params: object) -> Any:
        self._calls += 1
        message = {"id": self._calls, "method": method, "params": params} | self._session
        self._pipe.settimeout(max(deadline - time.monotonic(), 0.01))
        self._pipe.sendall(json.dumps(message).encode() + b"\0")
        while (answer := self._next(deadline)).get("id") != self._calls:
            if answer.get("method") in ("Inspector.targetCrashed", "Inspector.detached"):
                raise ConnectionError("its page crashed")
        if "error" in answer:
            raise ConnectionError(answer["error"]["message"])
        return answer["result"]

    def _next(self, deadline: float) -> Any:
        searched = 0
        while (end := self._received.find(0, searched)) < 0:
            searched = len(self._received)
            self._pipe.settimeout(max(deadline - time.monotonic(), 0.01))
            if not (data := self._pipe.recv(1 << 20)):
                raise ConnectionError("it exited")
            self._received += data
        message = json.loads(self._received[:end])
        del self._received[: end + 1]
        return message

    def close(self) -> None:
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self._pipe.close()
        shutil.rmtree(self._home, ignore_errors=True)
