"""Run scripts in confined forks of a warm server. `inside/` is the server's side."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from visaudit.readers.depth import Depth as Depth
    from visaudit.sandbox.browser import find_browser as find_browser
    from visaudit.sandbox.browser import require_browser as require_browser
    from visaudit.sandbox.errors import SandboxError as SandboxError
    from visaudit.sandbox.errors import ScriptError as ScriptError
    from visaudit.sandbox.errors import UnconfinedError as UnconfinedError
    from visaudit.sandbox.launcher import warm_up as warm_up
    from visaudit.sandbox.recall import run_once as run_once
    from visaudit.sandbox.records import Execution as Execution
    from visaudit.sandbox.records import Failure as Failure
    from visaudit.sandbox.records import Limits as Limits
    from visaudit.sandbox.records import Outcome as Outcome
    from visaudit.sandbox.records import Script as Script
    from visaudit.sandbox.runner import read_chart as read_chart
    from visaudit.sandbox.runner import run as run
    from visaudit.sandbox.support import can_confine as can_confine
    from visaudit.sandbox.support import require_confinement as require_confinement
    from visaudit.sandbox.worker import Worker as Worker

# Lazy, so that `warm_up` starts the server at once, and the server loads none of the client.
_NAMES = {
    "browser": ("find_browser", "require_browser"),
    "errors": ("SandboxError", "ScriptError", "UnconfinedError"),
    "launcher": ("warm_up",),
    "recall": ("run_once",),
    "records": ("Execution", "Failure", "Limits", "Outcome", "Script"),
    "runner": ("Depth", "read_chart", "run"),
    "support": ("can_confine", "require_confinement"),
    "worker": ("Worker",),
}
__all__ = [name for names in _NAMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for module, names in _NAMES.items():
        if name in names:
            return getattr(import_module(f"{__name__}.{module}"), name)
    raise AttributeError(name)
