"""Import and exercise libraries in the server, so that its children start warm.

A lone script pays only for its own imports. The rest is done once it has begun to pay, or, when
many scripts are coming, while the server has nothing else to do.
"""

import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module

from visaudit.sandbox import wire
from visaudit.sandbox.inside import rehearsals, stash

# Scripts choose among these, so each must be harmless to import and survive a fork.
# Each brings what it would import on first use.
_MODULES: dict[str, tuple[str, ...]] = {
    "matplotlib": ("matplotlib.backends.backend_agg",),
    "mpl_toolkits.axes_grid1": (),
    "pandas": ("pandas.plotting._matplotlib",),
    "seaborn": ("pandas.plotting._matplotlib",),
    "squarify": (),
    "plotly": ("plotly.graph_objects", "plotly.io"),
    "plotly.express": (),
    "plotly.subplots": (),
    "scipy.interpolate": (),
    "scipy.ndimage": (),
    "scipy.optimize": (),
    "scipy.signal": (),
    "scipy.stats": (),
    "altair": (),
    "plotnine": (),
}
# In small steps, since a script that arrives during one has to wait for it.
_COMMON = ("pyarrow", "pandas", "scipy.linalg", "scipy.special", "scipy.spatial", "scipy.optimize")
_USES_THAT_PAY = 4


def loaded() -> list[str]:
    """In a child: what the server would do well to import for the next one."""
    return [name for name in _MODULES if name in sys.modules and name != "matplotlib"]


class Preloader:
    def __init__(self) -> None:
        from visaudit.readers import watch

        watch.install()
        self._uses: Counter[str] = Counter()
        self._done: set[str] = set()
        self.batch = False
        self.chores: list[Callable[[], object]] = [
            partial(self._rehearse, "matplotlib"),
            *(partial(self._import, name) for name in (*_COMMON, "scipy.stats")),
            partial(self._rehearse, "pandas"),
            partial(self._rehearse, "seaborn"),
            partial(self._import, "squarify"),
        ]

    def prepare(self, request: wire.Request) -> bool:
        """Get ready for a script. Returns whether that leaves earlier forks behind."""
        before = len(self._done)
        self.batch |= request.batch
        for module in _MODULES:
            if any(f"{name}.".startswith(f"{module}.") for name in request.imports):
                self._import(module)
                self._uses[module] += 1
                if self._uses[module] >= _USES_THAT_PAY:
                    self._rehearse(module)
        return len(self._done) != before

    def _import(self, module: str) -> None:
        if module not in self._done:
            self._done.add(module)
            # A script that needs it will meet the same error, at its own line.
            with suppress(Exception), stash.seaborn():
                for name in (module, *_MODULES.get(module, ())):
                    import_module(name)

    def _rehearse(self, module: str) -> None:
        if module in rehearsals.SCRIPTS and f"{module} rehearsal" not in self._done:
            self._import(module)
            self._done.add(f"{module} rehearsal")
            with suppress(Exception), stash.seaborn():
                rehearsals.perform(module)
