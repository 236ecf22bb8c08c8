"""Many episodes under one set of settings, kept in a folder from which they resume."""

from visaudit.benchmark.runs.options import Options
from visaudit.benchmark.runs.play import Played, Record, Transcript
from visaudit.benchmark.runs.runner import run_benchmark
from visaudit.benchmark.runs.selection import Selection
from visaudit.benchmark.runs.settings import Header, Settings
from visaudit.benchmark.runs.store import Run

__all__ = [
    "Header",
    "Options",
    "Played",
    "Record",
    "Run",
    "Selection",
    "Settings",
    "Transcript",
    "run_benchmark",
]
