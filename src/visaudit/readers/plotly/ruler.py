"""Work out an axis as plotly.js would: its type, its categories and its range."""

import re
from collections import defaultdict
from datetime import date, datetime
from typing import Any

import numpy as np

from visaudit.chart import Axis, Position, Text
from visaudit.chart.extent import coordinates
from visaudit.chart.properties import EPOCH
from visaudit.chart.text import as_number
from visaudit.readers.plotly.hooks import origin_of
from visaudit.readers.plotly.spec import Spec, is_array, is_given, number

_DATE = re.compile(r"\d{4}-\d{1,2}(-\d{1,2}([ T].*)?)?")


def read_text(words: Any) -> Text:
    return Text(words, origin_of(words)) if isinstance(words, str) and words.strip() else Text()


def days(value: Any) -> float:
    if isinstance(value, int | float):
        return value / 86_400_000
    try:
        if isinstance(value, str | np.datetime64):
            value = np.datetime64(str(value).replace(" ", "T")[:26], "us").item()
        if not isinstance(value, datetime):
            value = datetime(value.year, value.month, value.day)
        return float((value.replace(tzinfo=None) - EPOCH).total_seconds() / 86400)
    except (ValueError, AttributeError, TypeError):
        return float("nan")


def _is_date(value: Any) -> bool:
    return isinstance(value, date | np.datetime64) or bool(
        isinstance(value, str) and _DATE.fullmatch(value)
    )


def name_of(value: Any) -> str:
    return f"{value:.12g}" if isinstance(value, float) else str(value)


class Ruler:
    def __init__(self, settings: Spec, columns: list[list[Any]]) -> None:
        """`columns` are the coordinates that the traces give along this axis."""
        self._settings = settings
        self.scale = settings.get("type", "-")
        if self.scale == "-":
            self.scale = self._guess_scale(next(filter(None, columns), []))
        if self.scale == "multicategory":
            self.scale = "category"
        pairs = zip(
            settings.array("tickvals") or [], settings.array("ticktext") or [], strict=False
        )
        self._renamed = {name_of(value): str(text) for value, text in pairs}
        self.categories: list[str] = []
        given = dict.fromkeys(name_of(v) for column in columns for v in column if is_given(v))
        if self.scale == "category":
            self.categories = self._ordered(list(given))
        elif given and given.keys() <= self._renamed.keys() and self._is_worded():
            self.scale, self.categories = "category", sorted(self._renamed, key=number)
        self._factor = (
            100.0 if "%" in settings.get("tickformat", "") and self.scale == "linear" else 1.0
        )

    def _is_worded(self) -> bool:
        printed = {number(value): as_number(text) for value, text in self._renamed.items()}
        return self.scale == "linear" and any(not n or n.value != v for v, n in printed.items())

    def _guess_scale(self, column: list[Any]) -> str:
        sample = [value for value in column[:1000] if is_given(value)]
        if sample and 2 * sum(map(_is_date, sample)) > len(sample):
            return "date"
        words = [value for value in sample if isinstance(value, str | bool)]
        if self._settings.get("autotypenumbers") != "strict":
            words = [word for word in words if np.isnan(number(word))]
        return "category" if 3 * len(words) > 2 * len(sample) else "linear"

    def _ordered(self, names: list[str]) -> list[str]:
        listed = [name_of(value) for value in self._settings.array("categoryarray") or []]
        order = self._settings.get("categoryorder", "array" if listed else "trace")
        if order.startswith("category"):
            return sorted(names, reverse=order.endswith("descending"))
        if order != "array" or not names:
            return names
        # A listed category with no data keeps its place, unless it is at either end.
        every = list(dict.fromkeys(listed + names))
        used = [every.index(name) for name in names]
        return every[min(used) : max(used) + 1]

    def sort_by_totals(self, marks: list[tuple[Position, float]]) -> None:
        measure, _, direction = self._settings.get("categoryorder", "").partition(" ")
        reduce: Any = {"total": sum, "sum": sum, "min": min, "max": max, "mean": np.mean}
        reduce["median"] = np.median
        if measure in reduce:
            values = defaultdict(list)
            for position, value in marks:
                values[position].append(value)
            self.categories.sort(
                key=lambda name: reduce[measure](values[self.positions([name])[0]] or [0]),
                reverse=direction == "descending",
            )

    def positions(self, column: list[Any]) -> list[Position]:
        if self.scale != "category":
            return list(self.numbers(column))
        return [self._renamed.get(name, name) for name in map(name_of, column)]

    def numbers(self, column: list[Any]) -> list[float]:
        """Coordinates in the units of the limits."""
        if self.scale == "date":
            return [days(value) for value in column]
        if self.scale == "category":
            index = {name: float(i) for i, name in enumerate(self.categories)}
            return [index.get(name_of(value), number(value)) for value in column]
        return [self._factor * number(value) for value in column]

    def coordinates(self, positions: list[Position]) -> list[float]:
        return coordinates(
            Axis(categories=[self._renamed.get(n, n) for n in self.categories]), positions
        )

    def layout_number(self, value: Any) -> float:
        """A range's end or an annotation's place, which a log axis takes as an exponent."""
        if self.scale == "log":
            return float(10 ** min(number(value), 300))
        if self.scale == "category" and not isinstance(value, str):
            return number(value)
        return self.numbers([value])[0]

    def axis(self, marks: tuple[float, float] | None = None, reversed_: bool = False) -> Axis:
        """`marks`, the data's extent, completes a range that gives only one end."""
        settings = self._settings
        visible = settings.get("visible", True)
        autorange = settings.get("autorange")
        axis = Axis(
            label=read_text(settings.get("title.text") if visible else ""),
            scale=self.scale,
            reversed="reversed" in str(autorange) or (reversed_ and autorange is None),
            categories=[self._renamed.get(name, name) for name in self.categories],
            labelled=bool(
                visible and (settings.get("showticklabels", True) or settings.get("matches"))
            ),
        )
        given: Any = settings.get("range") if autorange not in (True, "reversed") else None
        allowed = [settings.get(f"autorangeoptions.{end}allowed") for end in ("min", "max")]
        if given is None and any(map(is_given, allowed)):
            given = allowed[:: -1 if axis.reversed else 1]
            marks = marks and (marks[::-1] if axis.reversed else marks)
        if is_array(given) and len(given) == 2:
            ends = [self.layout_number(end) for end in given]
            start, end = np.where(np.isnan(ends), marks or (np.nan, np.nan), ends).tolist()
            if np.isfinite([start, end]).all() and start != end:
                axis.limits, axis.reversed = (min(start, end), max(start, end)), start > end
                axis.fixed, axis.limits_origin = True, origin_of(given)
        return axis
