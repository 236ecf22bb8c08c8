"""Run code as Python's main program, and describe its failure as Python would."""

import linecache
import os
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from visaudit.sandbox.output import shorten
from visaudit.sandbox.records import Failure, Limits

_OURS = str(Path(__file__).parents[2]) + os.sep


def become_main(file: Path, directory: Path) -> dict[str, Any]:
    """Set things as `python file` does in that directory, and return `__main__`'s namespace."""
    os.chdir(directory)
    sys.path.insert(0, str(file.resolve().parent))
    sys.argv = [os.path.relpath(file, directory)]
    main = sys.modules["__main__"] = ModuleType("__main__")
    main.__file__ = str(file)
    return vars(main)


def remember(filename: str, code: str) -> None:
    """Have tracebacks quote this code, whatever a file of that name holds."""
    lines = code.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    linecache.cache[filename] = (len(code), None, [f"{line}\n" for line in lines], filename)


def is_success(error: BaseException) -> bool:
    return isinstance(error, SystemExit) and error.code in (0, None)


def flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(Exception):
            stream.flush()


def describe(error: BaseException, filename: str, limits: Limits) -> Failure:
    report = traceback.TracebackException.from_exception(error, lookup_lines=False)
    lines = [frame.lineno for frame in report.stack if frame.filename == filename]
    _hide_our_frames(report)
    kind, message = type(error).__name__, str(report)
    if isinstance(error, SyntaxError) and error.filename == filename:
        lines, message = [error.lineno], str(error.msg)
    elif isinstance(error, MemoryError):
        kind, message = "memory", f"needed more than {limits.memory >> 20} MiB. {message}".strip()
    return Failure(
        kind,
        shorten(message, 2000),
        lines[-1] if lines else None,
        shorten("".join(report.format()), limits.output),
    )


def _hide_our_frames(report: traceback.TracebackException) -> None:
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(_OURS)]
    for linked in (report.__cause__, report.__context__, *(report.exceptions or ())):
        if linked:
            _hide_our_frames(linked)
