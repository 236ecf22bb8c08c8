"""What the table and the summary determine about the reference."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from visaudit.chart import Chart, Series
from visaudit.chart.color import distance
from visaudit.chart.color_words import Mention, color_for, find_color_words, names_color
from visaudit.chart.text import normalize
from visaudit.evidence.table import Column, Table

_UNITS = (1.0, 1e-3, 1e-6, 1e-9, 1e2, 1e-2, 1e3, 1e6, 1 / 60)
BESIDE = 45
"""How many characters from a name a colour word may stand and still be said of it."""
_ACCENT_WORDS = {
    "median": "median",
    "error": "error bar|whisker",
    "outline": "outline|edge",
    "marker": "marker",
}
_STYLE_WORDS = {
    "dashed": "dashed", "dotted": "dotted", "dashdot": "dash-?dot", "circle": "circle|circular",
    "square": "square", "diamond": "diamond", "triangle": "triang", "star": r"stars?\b",
    "x": r"\bcrosses|\b(x|cross)[ -](marker|shaped)",
}  # fmt: skip
_LAYER = "(layer|segment|band|section|part|portion|block)"
_PLACE_WORDS = {
    "bottom": rf"(at|on|forms?|forming|along) the (base|bottom|foot)|(base|bottom|lowest) {_LAYER}",
    "middle": rf"in the middle|in between|middle {_LAYER}",
    "top": rf"on top|at the top|topmost|uppermost|(topped|capped) (by|with)|(top|upper) {_LAYER}",
}
_WHOLE_ORDER = r"(bottom|base)[ -](to[ -](the )?top|up)|top[ -](to[ -](the )?bottom|down)"
_SORTED = r"left to right|in (ascending|descending|this|that) order|\bsorted|\bordered (by|from)"


def spelling(name: str) -> str:
    """A name without the differences between a column's header and a legend's text."""
    return " ".join(word.removesuffix("s") for word in re.findall(r"[^\W_]+", normalize(name)))


@dataclass
class Evidence:
    reference: Chart
    table: Table
    summary: str

    @cached_property
    def _prose(self) -> str:
        return normalize(self.summary)

    def says(self, text: str) -> bool:
        return f" {spelling(text)} " in f" {spelling(self.summary)} "

    @cached_property
    def _numbers(self) -> list[tuple[Column, np.ndarray]]:
        columns = [(c, [n for n in c.numbers or [] if n is not None]) for c in self.table.columns]
        return [(column, np.sort(numbers)) for column, numbers in columns if numbers]

    def _sources(self, numbers: Sequence[float]) -> list[tuple[Column, float]]:
        """The columns that hold these numbers, each with the unit in which they are drawn."""
        wanted = np.asarray(numbers[:200], float)
        for unit in _UNITS:
            found = []
            for column, cells in self._numbers:
                nearest = np.searchsorted(cells, (wanted / unit) - column.precision - 1e-12)
                gaps = np.abs(cells[np.minimum(nearest, len(cells) - 1)] - wanted / unit)
                if np.all(gaps <= column.precision + 1e-12):
                    found.append((float(gaps.sum()), column))
            if found:
                least = min(gap for gap, _ in found)
                return [(column, unit) for gap, column in found if gap <= least + 1e-9]
        return []

    def precision(self, numbers: Sequence[float]) -> float:
        """Half a unit of the table's last digit, in the chart's units."""
        if not len(numbers):
            return 0.0
        if sources := self._sources(numbers):
            return min(column.precision * unit for column, unit in sources)
        low, high = min(numbers), max(numbers)
        # Means, quartiles and a matrix's rows are as exact as the columns that they lie among.
        around = [
            c.precision for c, cells in self._numbers if cells[0] <= high and low <= cells[-1]
        ]
        return min(around, default=float("inf"))

    def headers(self, marks: Sequence[float | str]) -> list[str]:
        """The headers of the columns that hold these values or categories."""
        if all(isinstance(mark, float | int) for mark in marks):
            return [column.name for column, _ in self._sources([float(mark) for mark in marks])]
        wanted = {normalize(str(mark)) for mark in marks}
        return [c.name for c in self.table.columns if wanted <= set(map(normalize, c.cells))]

    def table_names(self, series: Series) -> list[str]:
        """What the table calls a series: its column's header, or the key of its rows."""
        names = self.headers(series.values)
        for column, unit in self._sources(series.values):
            cells = np.array(column.numbers, float)
            for key in (other for other in self.table.columns if other.numbers is None):
                for name in set(key.cells):
                    mine = np.sort(cells[np.array(key.cells) == name]) * unit
                    if len(mine) == len(series.values):
                        close = np.allclose(
                            mine, sorted(series.values), atol=column.precision * unit
                        )
                        names += [name] * close
        return names

    @cached_property
    def _mentions(self) -> list[Mention]:
        """The summary's colour words, less those within the chart's own names and titles."""
        chart = self.reference
        texts = [chart.title.text, *(series.name for _, series in chart.all_series())]
        texts += [name for p in chart.panels for a in p.axes.values() for name in a.categories]
        prose = self._prose
        for text in filter(find_color_words, map(normalize, set(texts))):
            if find_color_words(text)[0].word != text:
                prose = prose.replace(text, "_" * len(text))
        return find_color_words(prose)

    def _gap(self, span: tuple[int, int], pattern: str) -> float:
        found = re.finditer(pattern, self._prose) if pattern else ()
        gaps = (max(m.start() - span[1], span[0] - m.end(), 0) for m in found)
        return min(gaps, default=float("inf"))

    @cached_property
    def _palette(self) -> set[str]:
        return {c for _, s in self.reference.all_series() for c in s.colors[:50] or [s.color]}

    def color_word(self, color: str, name: str = "") -> str:
        """The summary's word for one of the reference's colours, if it has one."""
        ranked = []
        for mention in self._mentions:
            if names_color(mention.word, color):
                typical = color_for(mention.word)
                rivals = [c for c in self._palette if names_color(mention.word, c)]
                gap = self._gap((mention.start, mention.end), re.escape(normalize(name)))
                apart = distance(typical, color)
                if gap <= BESIDE or all(apart <= distance(typical, c) for c in rivals):
                    ranked.append((gap if gap <= BESIDE else BESIDE + apart, mention.word))
        return min(ranked)[1] if ranked else ""

    def scale_words(self, scale: list[str]) -> list[list[str]]:
        """For a colour scale's low, middle and high colours, the summary's words that name each."""
        return [[m.word for m in self._mentions if names_color(m.word, stop)] for stop in scale]

    def accent_word(self, accent: str, color: str) -> str:
        """The word for the colour of a lesser part, if it stands by the name of that part."""
        near = [
            m.word
            for m in self._mentions
            if self._gap((m.start, m.end), _ACCENT_WORDS[accent]) <= BESIDE / 2
        ]
        return next((word for word in near if names_color(word, color)), "")

    def says_of(self, name: str, pattern: str) -> bool:
        """Whether words like these stand by a name, or anywhere if there is no name."""
        return any(
            not name or self._gap(found.span(), re.escape(normalize(name))) <= BESIDE
            for found in re.finditer(pattern, self._prose)
        )

    @cached_property
    def states_order(self) -> bool:
        """Whether the summary gives the categories' order."""
        return self.says_of("", _SORTED)

    def states_place(self, name: str, place: str) -> bool:
        """Whether the summary says that a layer is at the `bottom`, `middle` or `top`."""
        if not name or not self.says(name):
            return False
        return self.says_of("", _WHOLE_ORDER) or self.says_of(name, _PLACE_WORDS[place])

    def stated_style(self, series: Series) -> dict[str, str]:
        """Its dash and marker, where the summary speaks of them."""
        style = {"dash": series.dash, "marker": series.marker}
        patterns = {key: _STYLE_WORDS.get(value.partition("-")[0]) for key, value in style.items()}
        return {key: style[key] for key, p in patterns.items() if p and re.search(p, self._prose)}
