"""A confined Python that keeps its variables between calls."""

import os
import signal
import stat
import threading
from contextlib import suppress
from pathlib import Path
from typing import Self

from visaudit.sandbox import launcher, usage, wire
from visaudit.sandbox.browser.mailbox import Mailbox
from visaudit.sandbox.child import Child, ServerLostError, StoppedError
from visaudit.sandbox.errors import SandboxError
from visaudit.sandbox.records import DEFAULT_LIMITS, Execution, Limits
from visaudit.sandbox.support import require_confinement


class Worker:
    """Runs code in `workspace`, the one folder that it can change. It starts on first use."""

    def __init__(
        self, workspace: Path, *, trusted: bool = False, limits: Limits = DEFAULT_LIMITS
    ) -> None:
        self.workspace = Path(workspace).resolve()
        self._trusted, self._limits = trusted, limits
        self._child: Child | None = None
        self._disk_allowed = 0
        self._lock = threading.Lock()

    def execute(self, code: str) -> Execution:
        """Run code as a notebook's cell. A crash or a passed limit restarts the worker."""
        if not self._trusted:
            require_confinement()
        with self._lock:
            before = dict(usage.files_under(self.workspace))
            child = self._child = self._child or self._start(code)
            try:
                child.signal(signal.SIGCONT)
                reply = child.exchange(code.encode(errors="surrogatepass"))
                # Between calls nothing of its runs, so the workspace holds still for other tools.
                child.signal(signal.SIGSTOP)
                child.check_disk()
            except StoppedError as stopped:
                self.close()
                cause = f"{stopped.failure}{self._free_disk(before)}"
                return Execution(str(child.output), traceback=cause, state_lost=True)
            except ServerLostError:
                self.close()
                cause = "crash: the sandbox restarted, through no fault of this code"
                return Execution(str(child.output), traceback=cause, state_lost=True)
            except BaseException:
                self.close()
                raise
        traceback = reply.error.traceback if reply.error else ""
        return Execution(str(child.output), reply.warnings, traceback)

    def _start(self, code: str) -> Child:
        if not self.workspace.is_dir():
            raise SandboxError(f"The workspace {self.workspace} is not a folder.")
        self._disk_allowed = self._disk_allowed or (
            usage.disk_used(self.workspace) + self._limits.disk
        )
        imports = launcher.imports_of(f"{code}\n{self._chart_code()}")
        child = Child(imports, self._limits, batch=True)
        child.folders.append(self.workspace)
        child.disk_allowed = self._disk_allowed
        try:
            child.mailbox = Mailbox(child.scratch)
            child.exchange(wire.OpenWorker(os.fsencode(self.workspace), self._limits))
        except (OSError, StoppedError) as error:
            child.close()
            raise SandboxError(f"The worker couldn't start: {error}") from error
        return child

    def _chart_code(self) -> str:
        """The start of chart.py, whose imports the code is likely to need."""
        script = self.workspace / "chart.py"
        with suppress(OSError):
            if stat.S_ISREG(script.lstat().st_mode):
                with script.open(encoding="utf-8", errors="replace") as file:
                    return file.read(1 << 14)
        return ""

    def _free_disk(self, before: dict[str, os.stat_result]) -> str:
        """Delete what the last call added, largest first, until the workspace is within bounds."""
        excess = usage.disk_used(self.workspace) - self._disk_allowed
        grown = [
            (usage.footprint(status), path)
            for path, status in usage.files_under(self.workspace)
            if path not in before or status.st_size > before[path].st_size
        ]
        deleted = 0
        for size, path in sorted(grown, reverse=True):
            if excess <= 0:
                break
            with suppress(OSError):
                Path(path).unlink()
                excess, deleted = excess - size, deleted + 1
        return f"; the largest {deleted} of the files that it wrote were deleted" if deleted else ""

    def close(self) -> None:
        """End the worker and every process that it started."""
        child, self._child = self._child, None
        if child:
            child.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
