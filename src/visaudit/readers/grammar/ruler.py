"""Read an axis by its tick labels, which decide what a coordinate means."""

import numpy as np

from visaudit.chart import Axis, Position
from visaudit.readers.grammar.layers import tidy
from visaudit.readers.matplotlib.ruler import line_through


class Ruler:
    def __init__(self, axis: Axis, ticks: dict[float, str] | None = None) -> None:
        """`axis` is in the glyphs' units, and `ticks` are the labels on a scale of numbers."""
        self.axis = axis
        numeric = axis.scale not in ("category", "date")
        self._ticks = {at: text for at, text in sorted((ticks or {}).items()) if numeric and text}
        self._line = line_through(self._ticks) if self._ticks else (1.0, 0.0)
        self._places: list[float] = []

    def fit(self, positions: list[float]) -> None:
        """Where words stand at all the marks' positions, the axis is one of categories."""
        axis = self.axis
        if self._line is None and positions and set(positions) <= self._ticks.keys():
            axis.scale, self._places = "category", list(self._ticks)
            axis.categories = list(self._ticks.values())
        if axis.limits:
            low, high = sorted(map(self.number, axis.limits))
            axis.limits = low, high

    def number(self, coordinate: float) -> float:
        if places := self._places:
            step = (places[-1] - places[0]) / (len(places) - 1) if len(places) > 1 else 1.0
            beyond = min(coordinate - places[0], 0) + max(coordinate - places[-1], 0)
            return float(np.interp(coordinate, places, range(len(places)))) + beyond / step
        if self._line in (None, (1.0, 0.0)):
            return coordinate
        slope, offset = self._line
        return tidy(slope * coordinate + offset)

    def position(self, number: float) -> Position:
        names = self.axis.categories
        named = self.axis.scale == "category" and 0 <= round(number) < len(names)
        return names[round(number)] if named else number
