"""Run scripts in confined forks of a warm server. `inside/` is the server's side."""

from visaudit.readers.depth import Depth
from visaudit.sandbox.browser import find_browser, require_browser
from visaudit.sandbox.errors import SandboxError, ScriptError, UnconfinedError
from visaudit.sandbox.records import Execution, Failure, Limits, Outcome, Script
from visaudit.sandbox.runner import read_chart, run, warm_up
from visaudit.sandbox.support import can_confine, require_confinement
from visaudit.sandbox.worker import Worker

__all__ = [
    "Depth",
    "Execution",
    "Failure",
    "Limits",
    "Outcome",
    "SandboxError",
    "Script",
    "ScriptError",
    "UnconfinedError",
    "Worker",
    "can_confine",
    "find_browser",
    "read_chart",
    "require_browser",
    "require_confinement",
    "run",
    "warm_up",
]
