"""The client's end of one confined process: talk to it, hold it to its limits, end it."""

import os
import selectors
import shutil
import signal
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from visaudit.sandbox import launcher, usage, wire
from visaudit.sandbox.browser.mailbox import Mailbox
from visaudit.sandbox.errors import SandboxError
from visaudit.sandbox.output import Output
from visaudit.sandbox.records import MIB, Failure, Limits

_START_SECONDS = 300
_POLL_SECONDS = 0.1
_MAX_REPLY = 512 * MIB


class StoppedError(Exception):
    """The child crashed or passed a limit, and is gone."""

    def __init__(self, kind: str, message: str) -> None:
        self.failure = Failure(kind, message, traceback=f"{kind}: {message}")


class Child:
    def __init__(self, imports: list[str], limits: Limits, *, batch: bool) -> None:
        self.limits = limits
        self.output = Output(limits.output)
        self.mailbox: Mailbox | None = None
        self._owner: int | None = os.getpid()
        started = self._start(imports, batch)
        self.pid, self.scratch = started.pid, Path(started.scratch)
        self.folders = [self.scratch]
        self.disk_allowed = limits.disk

    def _start(self, imports: list[str], batch: bool, retries: int = 1) -> wire.Started:
        self._channel, channel = launcher.socket_pair()
        self._printed, printed = launcher.socket_pair()
        with channel, printed:
            self._server, self._lifeline = launcher.ask(imports, batch, [channel, printed])
        self._channel.setblocking(False)
        self._printed.setblocking(False)
        self._lifeline.settimeout(_START_SECONDS)
        try:
            started: wire.Started = wire.receive(self._lifeline, wire.Started)
        except (EOFError, OSError):
            self._hang_up()
            self._server.retire()
            if retries:
                return self._start(imports, batch, retries - 1)
            raise SandboxError(f"The sandbox couldn't start. {self._server.last_words()}") from None
        return started

    def exchange(self, message: object) -> wire.Reply:
        """Send work and wait for its result. What it prints meanwhile is in `output`."""
        self.output = Output(self.limits.output)
        try:
            body = self._converse(memoryview(wire.pack(message)))
            reply = msgspec.msgpack.decode(body, type=wire.Reply)
        except msgspec.DecodeError as error:
            raise SandboxError(f"The sandbox's reply is malformed: {error}") from None
        finally:
            while self.output.size <= self.limits.flood and self._take_output():
                pass
        if reply.fault:
            raise SandboxError(f"VisAudit failed, not the script:\n{reply.fault}")
        if reply.error and any(shutil.disk_usage(folder).free < MIB for folder in self.folders):
            raise SandboxError(f"The disk is full ({reply.error}).")
        return reply

    def _converse(self, unsent: memoryview) -> memoryview:
        received = bytearray()
        checked = time.monotonic()
        deadline = checked + self.limits.seconds
        with selectors.PollSelector() as selector:
            selector.register(self._channel, selectors.EVENT_READ | selectors.EVENT_WRITE)
            selector.register(self._printed, selectors.EVENT_READ)
            if self.mailbox:
                selector.register(self.mailbox, selectors.EVENT_READ)
            while not _is_whole(received):
                for key, events in selector.select(_POLL_SECONDS):
                    if key.fileobj is self._printed:
                        if not self._take_output():
                            selector.unregister(self._printed)
                    elif self.mailbox and key.fileobj is self.mailbox:
                        deadline = self.mailbox.serve(deadline)
                    elif events & selectors.EVENT_READ:
                        received += self._take_reply()
                    elif not (unsent := self._send(unsent)):
                        selector.modify(self._channel, selectors.EVENT_READ)
                if time.monotonic() > checked + _POLL_SECONDS and not _is_whole(received):
                    self._police(deadline)
                    checked = time.monotonic()
        return memoryview(received)[wire.HEADER.size :]

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            return unsent[self._channel.send(unsent) :]
        except ConnectionError:
            raise self._post_mortem() from None

    def _take_reply(self) -> bytes:
        with suppress(ConnectionError):
            if data := self._channel.recv(MIB):
                return data
        raise self._post_mortem()

    def _take_output(self) -> bool:
        with suppress(BlockingIOError, ConnectionError):
            data = self._printed.recv(1 << 16)
            self.output.add(data)
            return bool(data)
        return False

    def _police(self, deadline: float) -> None:
        limits = self.limits
        if time.monotonic() > deadline:
            raise StoppedError("timeout", f"stopped after {limits.seconds:g} seconds")
        if self.output.size > limits.flood:
            raise StoppedError("output", f"printed more than {limits.flood / MIB:g} MiB")
        group = usage.members(self.pid)
        if len(group) > limits.processes:
            raise StoppedError("processes", f"started more than {limits.processes} processes")
        if sum(map(usage.memory_used, group)) > limits.memory:
            raise self._out_of_memory()
        self.check_disk(sum(map(usage.unlinked_disk_used, group)))
        if len(group) > 1 and usage.has_exited(self.pid):  # Its forks hold the channel open.
            raise self._post_mortem()

    def check_disk(self, unlinked: int = 0) -> None:
        if usage.disk_used(*self.folders) + unlinked > self.disk_allowed:
            raise StoppedError("disk", f"wrote more than {self.limits.disk / MIB:g} MiB")

    def _out_of_memory(self) -> StoppedError:
        return StoppedError("memory", f"needed more than {self.limits.memory / MIB:g} MiB")

    def _post_mortem(self) -> Exception:
        try:
            self._lifeline.sendall(b"?")
            status = wire.receive(self._lifeline, int)
        except (EOFError, OSError):
            self.signal(signal.SIGKILL)
            self._server.retire()
            return ServerLostError(f"The sandbox's server died. {self._server.last_words()}")
        finally:
            self._owner = None  # Its pid may now be another's.
        if status == wire.OUT_OF_MEMORY:
            return self._out_of_memory()
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return StoppedError("crash", f"Python ended abruptly ({cause})")

    def signal(self, number: int) -> None:
        """Signal the child and all its descendants, which can't leave its group."""
        if self._owner == os.getpid():
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, number)

    def close(self) -> None:
        self.signal(signal.SIGKILL)
        self._owner = None
        self._hang_up()

    def _hang_up(self) -> None:
        for end in (self._channel, self._printed, self._lifeline, self.mailbox):
            if end:
                end.close()


class ServerLostError(SandboxError):
    """The server died under a child."""


def _is_whole(received: bytearray) -> bool:
    if len(received) < wire.HEADER.size:
        return False
    size: int = wire.HEADER.unpack_from(received)[0]
    if size > _MAX_REPLY:
        raise StoppedError("output", f"its result is larger than {_MAX_REPLY // MIB} MiB")
    return len(received) >= wire.HEADER.size + size
