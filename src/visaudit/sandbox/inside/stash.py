"""Keep a preloaded seaborn out of sight until a script imports it.

Importing it registers colour maps, so `cmap="rocket"` would otherwise work or fail according to
which scripts the server had seen before.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


class _Stash:
    """A finder and loader that hands back the module, with its colour maps."""

    def __init__(self) -> None:
        from matplotlib import colormaps

        names = [name for name in sys.modules if name.partition(".")[0] == "seaborn"]
        self._modules = {name: sys.modules.pop(name) for name in names}
        defined = vars(self._modules["seaborn.cm"])
        self._maps = {name: colormaps[name] for name in defined if name in colormaps}
        for name in self._maps:
            colormaps.unregister(name)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: Any, **__: Any) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name == "seaborn" else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        pass

    def exec_module(self, placeholder: ModuleType) -> None:
        from matplotlib import colormaps

        sys.meta_path.remove(self)
        sys.modules.update(self._modules)
        for name, colormap in self._maps.items():
            if name not in colormaps:
                colormaps.register(colormap, name=name)


@contextmanager
def seaborn() -> Iterator[None]:
    """Put seaborn away afterwards, if this block has imported it."""
    try:
        yield
    finally:
        if "seaborn" in sys.modules:
            _Stash()
