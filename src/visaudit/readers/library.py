"""What the reader of a plotting library provides."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from visaudit.chart import Chart
from visaudit.readers.depth import Depth

BLANK_PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000b4944415478da636000020000050001e9fadcd80000000049454e44ae426082"
)

Hooks = dict[str, Callable[[Any], None]]
"""What to do to each module once it has been imported."""


class Picture(NamedTuple):
    png: bytes | None = None
    plotly: str | None = None
    """A figure that only a browser can draw."""


class Watcher(Protocol):
    depth: Depth

    def show(self, library: "Library", figure: Any) -> None: ...


class Library(Protocol):
    def hooks(self, watcher: Callable[[], Watcher]) -> Hooks: ...

    def open_figures(self) -> list[Any]: ...

    def read(self, figure: Any) -> Chart: ...

    def draw(self, figure: Any, depth: Depth) -> Picture: ...


def write_placeholder(target: Any) -> None:
    """Stand in for a saved image, so that a bad path fails and a later look at the file works."""
    if isinstance(target, str | os.PathLike):
        Path(target).write_bytes(BLANK_PNG)
    else:
        target.write("<svg/>" if hasattr(target, "encoding") else BLANK_PNG)
