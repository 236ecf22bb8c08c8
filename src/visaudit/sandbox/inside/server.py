"""The fork server: it imports what scripts need, and gives each a fork. It runs no script itself.

Standard input is a socket. Each byte on it brings a lifeline and, if a child is wanted, that
child's channel and output. The child lives until its lifeline closes.
"""

import gc
import os
import selectors
import shutil
import signal
import socket
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from visaudit.sandbox import wire
from visaudit.sandbox.inside import fork, hooks, pages, survey
from visaudit.sandbox.inside.confinement import Confinement
from visaudit.sandbox.inside.preload import Preloader

_IDLE_SECONDS = 0.15
_FORKS_THAT_PAY = 12
"""After this many forks with nothing new loaded, it is worth tuning memory for more."""
_STOCKING_SECONDS = 0.002
_SPARES = 6
"""A tuned fork takes longer to get ready than a short script runs, so long ones lay in a stock."""


@dataclass
class Fork:
    pid: int
    scratch: str
    handover: socket.socket
    status: int | None = None

    def is_ready(self) -> bool:
        try:
            self.handover.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
        except BlockingIOError:
            return False
        return True

    def kill(self) -> None:
        if self.status is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)

    def reap(self, options: int = 0) -> bool:
        if self.status is None:
            pid, status = os.waitpid(self.pid, options)
            self.status = os.waitstatus_to_exitcode(status) if pid else None
        return self.status is not None


class Server:
    def __init__(self, client: int) -> None:
        self.client = client
        self.control = socket.socket(fileno=os.dup(0))
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.preloader = Preloader()
        self.confinement = Confinement()
        self.selector = selectors.PollSelector()
        self.selector.register(self.control, selectors.EVENT_READ)
        self.running: dict[socket.socket, Fork] = {}
        self.dying: list[Fork] = []
        self.spares: list[Fork] = []
        self.rested = True
        self.forks = 0
        self.common_pages: list[pages.Stretch] | None = None

    def serve(self) -> None:
        while os.getppid() == self.client:
            stocking = bool(self.common_pages) and len(self.spares) < _SPARES
            patience = 1 if self.rested and not self.dying else _IDLE_SECONDS
            ready = self.selector.select(_STOCKING_SECONDS if stocking else patience)
            for key, _ in ready:
                if key.fileobj is not self.control:
                    self._release(key.fileobj)  # type: ignore[arg-type]
                elif not self._accept():
                    return
            self._bury(os.WNOHANG)
            if stocking:
                self._restock()
            elif not (ready or self.running or self.rested) and self.preloader.batch:
                self._use_idle_time()
            self.rested = not (ready or stocking)

    def _use_idle_time(self) -> None:
        while self.preloader.chores:
            if self.selector.select(0):
                return
            self._start_afresh()
            self.preloader.chores.pop(0)()
        self._tune()
        self._restock()

    def _start_afresh(self) -> None:
        """Loading more leaves behind the spares, and what was known of memory."""
        self._drop_spares()
        self.forks, self.common_pages = 0, None

    def _tune(self) -> None:
        if self.common_pages is None:
            self._drop_spares()
            self.common_pages = []
            with suppress(OSError):  # Only Linux tells.
                pages.enlarge(memory := pages.in_use())
                self.common_pages = survey.common_pages(memory, self.confinement)

    def _accept(self) -> bool:
        data, descriptors, _, _ = socket.recv_fds(self.control, 1, 3)
        if not data:
            return False
        lifeline, *ends = (socket.socket(fileno=descriptor) for descriptor in descriptors)
        try:
            if self.preloader.prepare(wire.receive(lifeline, wire.Request)):
                self._start_afresh()
            if ends:
                self._hand_over(lifeline, ends)
        except (EOFError, ConnectionError):
            pass  # The caller gave up.
        for end in ends if lifeline in self.running else (lifeline, *ends):
            end.close()
        if ends:
            if self.forks >= _FORKS_THAT_PAY:
                self._tune()
            self._restock()
        return True

    def _restock(self) -> None:
        """One at a time, so that they take one core, and leave the script another."""
        wanted = _SPARES if self.common_pages else 1
        if len(self.spares) < wanted and all(spare.is_ready() for spare in self.spares[-1:]):
            self.spares.append(self._fork())

    def _hand_over(self, lifeline: socket.socket, ends: list[socket.socket]) -> None:
        if any(spare.reap(os.WNOHANG) for spare in self.spares):
            self._drop_spares()
        child = self.spares.pop(0) if self.spares else self._fork(lifeline, *ends)
        self.running[lifeline] = child
        self.selector.register(lifeline, selectors.EVENT_READ)
        socket.send_fds(child.handover, [b"."], [end.fileno() for end in ends])
        lifeline.sendall(wire.pack(wire.Started(child.pid, child.scratch)))

    def _fork(self, *in_hand: socket.socket) -> Fork:
        """A child that gets ready, then waits to be handed its work."""
        scratch = tempfile.mkdtemp(dir=Path.cwd())
        ours, theirs = socket.socketpair()
        gc.freeze()  # Or the child's collections would copy every page.
        self.forks += 1
        if (pid := os.fork()) == 0:
            try:
                others = [child.handover for child in (*self.running.values(), *self.spares)]
                for inherited in (ours, self.control, *in_hand, *self.running, *others):
                    inherited.close()
                pages.copy_ahead(self.common_pages or ())
                fork.live(theirs, Path(scratch), self.confinement)
            finally:
                os._exit(1)
        theirs.close()
        os.setpgid(pid, pid)
        return Fork(pid, scratch, ours)

    def _release(self, lifeline: socket.socket) -> None:
        """The client has finished with a child, or asks how it died."""
        child = self.running[lifeline]
        with suppress(ConnectionError):
            if lifeline.recv(1):
                child.kill()
                child.reap()
                lifeline.sendall(wire.pack(child.status))
                return
        self.selector.unregister(lifeline)
        lifeline.close()
        self._dismiss(self.running.pop(lifeline))

    def _drop_spares(self) -> None:
        while self.spares:
            self._dismiss(self.spares.pop())

    def _dismiss(self, child: Fork) -> None:
        child.kill()
        child.handover.close()
        self.dying.append(child)

    def _bury(self, options: int) -> None:
        for child in [child for child in self.dying if child.reap(options)]:
            self.dying.remove(child)
            with suppress(RecursionError):
                shutil.rmtree(child.scratch, ignore_errors=True)

    def close(self) -> None:
        self._drop_spares()
        for child in self.running.values():
            self._dismiss(child)
        self._bury(0)


def main() -> None:
    root = Path.cwd()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    hooks.install()
    try:
        server = Server(client=int(sys.argv[2]))
        try:
            server.serve()
        finally:
            server.close()
    finally:
        shutil.rmtree(root, ignore_errors=True)
    os._exit(0)
