"""Import and exercise libraries in the server, so that its children start warm."""

import gc
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from visaudit.sandbox import wire

# Only libraries known to survive a fork. Anything else is imported by the child, confined.
_LIBRARIES = frozenset(
    {"matplotlib", "mpl_toolkits", "numpy", "pandas", "PIL", "plotly", "scipy", "seaborn"}
    | {"squarify", "altair", "plotnine", "statsmodels"}
)


class Preloader:
    def __init__(self) -> None:
        from visaudit.readers import watch

        watch.install()
        self._tried: set[str] = set()
        self._chores: list[Callable[[], object]] = []

    def prepare(self, request: wire.Request) -> bool:
        """Import what a script needs. Returns whether earlier forks now lack something."""
        before = len(sys.modules)
        for name in request.imports:
            self._load(name)
        return len(sys.modules) != before

    def _load(self, name: str) -> None:
        parts = name.split(".")
        if name in self._tried or parts[0] not in _LIBRARIES:
            return
        self._tried.add(name)
        if not any(part.startswith(("_", "test", "conftest", "backend")) for part in parts):
            with suppress(Exception):  # The script will meet the same error, at its own line.
                import_module(name)

    @property
    def has_chores(self) -> bool:
        return bool(self._chores)

    def do_chore(self) -> None:
        self._chores.pop(0)()
