"""The clocks, and the cells that show their readings."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

import psutil

Row = dict[str, str]

SCRATCH = tempfile.TemporaryDirectory()
TESTS = str(Path(__file__).resolve().parents[2] / "tests")
sys.path.append(TESTS)  # For their scripted agent and made-up runs.
AGG = os.environ | {"MPLBACKEND": "Agg"}
_METER = [sys.executable, "-S", Path(__file__).with_name("meter.py")]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    """Its own peak, plus that of the sandbox's largest process."""


@dataclass(frozen=True)
class Bench:
    charts: int
    shrink: int
    cpu: bool
    """Whether seconds are CPU time, summed over every process, in place of the clock's."""

    def large(self, size: int, least: int = 10) -> int:
        return max(size // self.shrink, least)

    def call(self, action: Callable[[], object]) -> float:
        """The seconds that it takes in this process."""
        clock = _cpu_so_far if self.cpu else time.perf_counter
        start = clock()
        action()
        return clock() - start

    def python(
        self,
        *words: object,
        folder: Path | None = None,
        cores: int = 0,
        status: int = 0,
        **environment: str,
    ) -> Cost:
        """A new Python, from a cold start. It may exit with `status` at most."""
        done = subprocess.run(
            [*_METER, str(cores), sys.executable, *map(str, words)],
            cwd=folder or new_folder(),
            env=AGG | environment,
            capture_output=True,
            text=True,
            check=True,
        )
        code, elapsed, cpu, kibibytes = map(float, done.stdout.split())
        if not 0 <= code <= status or "Traceback" in done.stderr:
            sys.exit(f"{' '.join(map(str, words))} failed:\n{done.stderr}")
        return Cost(cpu if self.cpu else elapsed, kibibytes * 1024 / 1e6)

    def visaudit(self, line: str, **options: object) -> Cost:
        findings = line.startswith(("check", "fix"))
        return self.python("-m", "visaudit", *line.split(), status=findings, **options)

    def chart(self, folder: Path) -> float:
        """The usual baseline."""
        return self.python("chart.py", folder=folder).seconds


def _cpu_so_far() -> float:
    total = time.process_time() + sum(os.times()[2:4])
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += sum(child.cpu_times()[:4])
    return total


def new_folder(files: dict[str, str] | None = None) -> Path:
    folder = Path(tempfile.mkdtemp(dir=SCRATCH.name))
    for name, text in (files or {}).items():
        (folder / name).write_text(text)
    return folder


def installed(what: str, *modules: str) -> bool:
    """If not, it says so."""
    if missing := [name for name in modules if find_spec(name) is None]:
        print(f"Skipped {what}: {missing[0]} isn't installed.", file=sys.stderr)
    return not missing


def medians(rounds: Iterable[tuple[float, ...]]) -> list[float]:
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def duration(seconds: float) -> str:
    return f"{seconds:,.2f} s" if seconds >= 0.1 else f"{seconds * 1000:.0f} ms"


def times(ours: float, baseline: float) -> str:
    ratio = ours / baseline
    return f"{ratio:.1f}×" if ratio >= 3 else f"{ratio:.2f}×"


def beside(ours: float | None, baseline: float) -> str:
    """Our time, and how many times the baseline's it is."""
    return "" if ours is None else f"{duration(ours)}, {times(ours, baseline)}"
