"""A run's side: lay out a script's world, run it, and read its figures."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import wrapt

from visaudit.sandbox import wire
from visaudit.sandbox.inside import hooks, preload, program, sitecustomize
from visaudit.sandbox.inside.confinement import Confinement
from visaudit.sandbox.inside.overlay import Overlay
from visaudit.sandbox.inside.overlay_os import OsOverlay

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

    def watch_parquet(self, module: Any) -> None:
        """Arrow opens files from C++."""

        def noted(read: Any, _: Any, args: Any, kwargs: Any) -> Any:
            if args and isinstance(args[0], str | os.PathLike) and os.path.isfile(args[0]):  # noqa: PTH113
                args = self(args[0], "r"), *args[1:]
            return read(*args, **kwargs)

        wrapt.wrap_function_wrapper(module, "read_table", noted)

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
    from visaudit.readers.vegalite import engine

    if job.place:
        file = Path(os.fsdecode(job.place.path))
        filename, directory = str(file), Path(os.fsdecode(job.place.directory))
        confinement.enter(job.limits, [scratch], file.parent.resolve())
        _feel_at_home(job.place, directory)
    else:
        file = _lay_out(job, scratch / "workspace")
        filename, directory = file.name, file.parent
        confinement.enter(job.limits, [scratch])
    namespace = program.become_main(file, directory)
    program.remember(filename, job.code)
    sitecustomize.keep_touch_working()
    if (scratch / "requests").exists():
        engine.convert = lambda task, spec: sitecustomize.post(scratch, task=task, spec=spec)
    overlay = OsOverlay(scratch).install() if job.place else None
    reads = hooks.hooked_open.redirect = Reads(overlay)
    wrapt.register_post_import_hook(reads.watch_parquet, "pyarrow.parquet")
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
    reply.imported = preload.loaded()
    return reply


def _lay_out(job: wire.RunScript, workspace: Path) -> Path:
    for name, content in (job.files | {"chart.py": job.code.encode()}).items():
        (workspace / name).parent.mkdir(parents=True, exist_ok=True)
        (workspace / name).write_bytes(content)
    return workspace / "chart.py"


def _feel_at_home(place: wire.Place, directory: Path) -> None:
    """The user's home, time zone and Matplotlib settings, which all change what is drawn."""
    import matplotlib.style

    os.environ["HOME"] = os.fsdecode(place.home)
    del os.environ["TZ"]
    if place.time_zone is not None:
        os.environ["TZ"] = place.time_zone
    time.tzset()
    settings = Path.home() / (".config/matplotlib" if sys.platform == "linux" else ".matplotlib")
    with suppress(OSError, UnicodeError):
        for style in settings.glob("stylelib/*.mplstyle"):
            library = matplotlib.style.library
            library[style.stem] = matplotlib.rc_params_from_file(style, use_default_template=False)
        for file in (directory / "matplotlibrc", settings / "matplotlibrc"):
            if file.is_file():
                matplotlib.rc_file(file, use_default_template=False)
                break
