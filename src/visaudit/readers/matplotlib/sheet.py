"""The artists of one Axes, which the readers of the mark families take in turn."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from visaudit.chart import Kind, Series
from visaudit.readers import trail
from visaudit.readers.matplotlib import style
from visaudit.readers.matplotlib.hooks import Call
from visaudit.readers.picture.cover import visible

A = TypeVar("A", bound=Artist)


def floats(numbers: ArrayLike) -> list[float]:
    return list(np.asarray(numbers, float).ravel().tolist())


class Sheet:
    """Series are in the Axes' own coordinates here; its rulers translate them afterwards."""

    def __init__(self, ax: Axes) -> None:
        self.ax = ax
        self.notes = trail.current()
        self.polar = ax.name == "polar"
        children: list[Artist] = list(ax._children)  # type: ignore[attr-defined]
        if ax.name != "3d":  # There, each drawing orders them anew by depth.
            children.sort(key=Artist.get_zorder)
        self._depth = {id(artist): depth for depth, artist in enumerate(children)}
        self._left = {id(artist): artist for artist in children if style.is_visible(artist)}
        self._made: list[tuple[int, Series]] = []
        self._series_of: dict[int, Series] = {}
        self.outlines: list[tuple[Series, Any]] = []
        """The patch of each slice or tile, by which the texts on it are found."""

    def left(self, *types: type[A]) -> list[A]:
        """The visible artists of these types that no reader has taken."""
        return [artist for artist in self._left.values() if isinstance(artist, types)]

    def take(self, artists: Iterable[A]) -> list[A]:
        """Claim artists, and return those that were visible and unclaimed."""
        return [artist for artist in artists if self._left.pop(id(artist), None) is not None]

    def calls(self, name: str) -> list[Call]:
        return list(self.notes.recall(self.ax, name, []))

    def depth(self, artist: Artist) -> int:
        return self._depth.get(id(artist), 0)

    def in_data(self, artist: Artist) -> tuple[bool, bool]:
        """Whether its x and its y are in data coordinates."""
        x, y = artist.get_transform().contains_branch_separately(self.ax.transData)
        return x, y

    def add(
        self,
        artist: Artist,
        kind: Kind,
        at: ArrayLike,
        values: ArrayLike,
        paints: Sequence[style.Paint],
        **fields: Any,
    ) -> Series:
        """Add the series that an artist draws, less its marks that are missing or invisible."""
        fields.setdefault("code_name", style.code_name(artist))
        series = Series(kind, list(floats(at)), floats(values), **fields)
        colors, opacities = [p.color for p in paints], [p.opacity for p in paints]
        return self.keep(artist, visible(series, colors, opacities))

    def keep(self, artist: Artist, series: Series) -> Series:
        series.origin = self.notes.origin(artist)
        if series.values:
            self._made.append((self.depth(artist), series))
            self._series_of[id(artist)] = series
        return series

    def series_of(self, artist: Artist | None) -> Series | None:
        return self._series_of.get(id(artist))

    def remove(self, series: Series) -> None:
        self._made = [(depth, made) for depth, made in self._made if made is not series]

    def series(self, *kinds: Kind) -> list[Series]:
        """The series read so far, in drawing order."""
        ordered = sorted(self._made, key=lambda made: made[0])
        return [series for _, series in ordered if not kinds or series.kind in kinds]
