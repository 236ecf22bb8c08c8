"""A run's side: lay out a script's world, run it, and read its figures."""

import os
from pathlib import Path
from typing import Any

from visaudit.sandbox import wire
from visaudit.sandbox.inside import hooks, program, sitecustomize
from visaudit.sandbox.inside.confinement import Confinement
from visaudit.sandbox.inside.overlay import Overlay

_NOT_DATA = (".py", ".pyc", ".ttf", ".otf", ".ttc", ".afm", ".mplstyle", "matplotlibrc")


class Reads:
    """Notes the data files that a script opens, and passes every file on to the overlay."""

    def __init__(self, overlay: Overlay | None) -> None:
        self._overlay = overlay
        self._opened: dict[str, bool] = {}

    def __call__(self, file: Any, mode: str) -> Any:
        path = os.path.abspath(os.fsdecode(file))  # noqa: PTH100
        self._opened.setdefault(path, "r" in mode)
        return self._overlay.for_mode(file, mode) if self._overlay else file

    def found(self, scratch: Path) -> list[bytes]:
        """Those that were there before the script ran."""
        libraries = (os.environ["MPLCONFIGDIR"], os.path.dirname(os.__file__), "/usr/share/")  # noqa: PTH120
        names = [
            path.removeprefix(f"{scratch}/workspace/")
            for path, read in self._opened.items()
            if read
            and not path.endswith(_NOT_DATA)
            and not path.startswith((*libraries, "/etc/", "/sys/", "/proc/", f"{scratch}/tmp/"))
            and "-packages/" not in path
            and os.path.isfile(path)  # noqa: PTH113
            and not (self._overlay and self._overlay.is_new(path))
        ]
        return [os.fsencode(name) for name in names]


def run(job: wire.RunScript, scratch: Path, confinement: Confinement) -> wire.Reply:
    from visaudit.readers import watch

    if job.path:
        file = Path(os.fsdecode(job.path))
        filename, folder = str(file), file.parent.resolve()
        os.environ["HOME"] = os.fsdecode(job.home)
        confinement.enter(job.limits, [scratch], folder)
    else:
        file = _lay_out(job, scratch / "workspace")
        filename, folder = file.name, file.parent
        confinement.enter(job.limits, [scratch])
    namespace = program.become_main(folder, filename)
    namespace["__file__"] = str(file)
    program.remember(filename, job.code)
    sitecustomize.keep_touch_working()
    overlay = Overlay(scratch).install() if job.path else None
    reads = hooks.hooked_open.redirect = Reads(overlay)
    try:
        with watch.Watch(filename, job.code, job.depth) as watcher:
            try:
                exec(compile(job.code, filename, "exec"), namespace)
            except SystemExit as error:
                if not program.is_success(error):
                    raise
            seen = watcher.finish()
        reply = wire.Reply(seen.charts, seen.image, seen.plotly)
    except watch.ReaderError:
        raise
    except BaseException as error:
        reply = wire.Reply(error=program.describe(error, filename, job.limits))
    program.flush()
    hooks.hooked_open.redirect = None
    reply.files_read = reads.found(scratch)
    return reply


def _lay_out(job: wire.RunScript, workspace: Path) -> Path:
    for name, content in (job.files | {"chart.py": job.code.encode()}).items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_bytes(content)
    return workspace / "chart.py"
