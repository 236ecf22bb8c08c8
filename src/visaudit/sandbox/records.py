"""What goes into the sandbox, and what comes out."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Self

from msgspec import Struct

from visaudit.chart.model import Chart
from visaudit.decoding import DecodingError, decode_script
from visaudit.sandbox.errors import ScriptError

MIB = 1 << 20
MAX_SCRIPT_BYTES = 16 * MIB


class Limits(Struct, frozen=True):
    """For one run, or one call to a worker. Sizes are in bytes."""

    seconds: float = 60
    memory: int = 4096 * MIB
    disk: int = 512 * MIB
    output: int = 20_000
    """How much printed text is kept: its start and its end."""
    flood: int = 64 * MIB
    """How much may be printed before the code is stopped."""
    processes: int = 64


DEFAULT_LIMITS = Limits()


class Script(Struct, frozen=True):
    code: str
    files: Mapping[str, bytes] = {}
    """A benchmark script runs alone, as chart.py, in a fresh workspace with these files."""
    path: Path | None = None
    """A user's script runs as if `code` were this file, in its folder, which stays unchanged."""
    trusted: bool = False
    """Whether it may run on a system that can't confine. It is confined wherever it can be."""

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The user's own script, decoded as Python decodes it."""
        file = Path(path)
        try:
            if file.stat().st_size > MAX_SCRIPT_BYTES:
                raise ScriptError(
                    f"{file}: a script may hold {MAX_SCRIPT_BYTES // MIB} MiB at most"
                )
            return cls(decode_script(file.read_bytes()), path=file.absolute(), trusted=True)
        except OSError as error:
            raise ScriptError(f"{file}: {error.strerror}") from None
        except DecodingError as error:
            raise ScriptError(f"{file}: {error}") from None


class Failure(Struct, frozen=True):
    type: str
    """The exception's name, or `timeout`, `memory`, `disk`, `output`, `processes` or `crash`."""
    message: str
    line: int | None = None
    """The script's innermost line that was running."""
    traceback: str = ""

    def __str__(self) -> str:
        return f"{self.type}: {self.message}" if self.message else self.type


class Outcome(Struct):
    charts: list[Chart] = []
    """Every figure with a data mark."""
    image: bytes | None = None
    """A PNG of the last chart, at `Depth.IMAGE`."""
    output: str = ""
    error: Failure | None = None
    files_read: list[str] = []
    """The data files that it opened: absolute paths, or names among a script's `files`."""

    @property
    def chart(self) -> Chart | None:
        """The one that the benchmark reads."""
        return self.charts[-1] if self.charts else None


class Execution(Struct):
    """What one call to a worker gave."""

    output: str = ""
    warnings: list[str] = []
    traceback: str = ""
    """The code's traceback, or why it was stopped."""
    state_lost: bool = False
    """Whether the worker had to restart, forgetting its variables."""

    @property
    def ok(self) -> bool:
        return not self.traceback

    @property
    def restarted(self) -> bool:
        return self.state_lost
