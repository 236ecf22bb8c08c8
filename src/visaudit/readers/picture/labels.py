"""Tie texts to marks: value labels, direct labels and notes."""

import re
from dataclasses import dataclass

import numpy as np

from visaudit.chart import Annotation, Kind, Panel, Series
from visaudit.chart.extent import coordinates, drawn, extent
from visaudit.chart.printed import printed_numbers
from visaudit.chart.text import as_number, plain, same_text

# Distances are fractions of the data's extent, so that new limits can't change the reading.
BESIDE = 0.05
NEAR = 0.15
_FILLED = (Kind.BAR, Kind.FUNNEL, Kind.HISTOGRAM, Kind.AREA, Kind.CANDLESTICK)
_LINES = (Kind.LINE, Kind.STEP, Kind.AREA)
_TRAILING_FIGURES = re.compile(
    r"(?<=\S)(?:\n[^\w\n]*\d[^A-Za-z\n]*|:? \([\d.]+ ?%\)|: [\d.]+ ?%)+$"
)
"""Figures set apart after a part's name are no part of that name, even when they are wrong."""


@dataclass
class Label:
    annotation: Annotation
    anchor: tuple[float, float] | None = None
    """The point that it is pinned to, in the units of its axes' limits."""
    axes: tuple[str, str] = ("x", "y")
    part: Series | None = None
    """The slice or tile that it is known to be on."""


class _Marks:
    """Where the marks of one pair of axes are."""

    def __init__(self, panel: Panel, axes: tuple[str, str]) -> None:
        self._axes = [panel.axes.get(key) for key in axes]
        self._spans = []
        for key, axis in zip(axes, self._axes, strict=True):
            low, high = (drawn(axis, end) for end in extent(panel, key) or (0.0, 1.0))
            self._spans.append(high - low or 1.0)
        self.boxes = {
            place: self._boxes(panel, series)
            for place, series in enumerate(panel.series)
            if (series.x_axis, series.y_axis) == axes and series.role == "data"
            if not series.kind.is_part and series.kind is not Kind.SHAPE
        }

    def _boxes(self, panel: Panel, series: Series) -> np.ndarray:
        """For each mark and axis, the interval that it fills."""
        across, along = panel.axes.get(series.position_axis), panel.axes.get(series.value_axis)
        spots = [drawn(across, p) for p in coordinates(across, series.at)]
        if series.value_axis == "color":
            rows, level = panel.axes.get(series.y_axis), as_number(series.name)
            row = level.value if level and not (rows and rows.categories) else series.name
            ends = starts = coordinates(rows, [row]) * len(spots)
        else:
            ends = starts = [drawn(along, top) for top in series.tops]
            if series.kind in _FILLED:
                starts = [drawn(along, base) for base in series.base or [0.0] * len(spots)]
        # Grouped bars and their labels stand anywhere within their category.
        room = 0.45 if across and across.scale == "category" and series.kind in _FILLED else 0
        low = [np.array(spots) - room, np.minimum(starts, ends)]
        high = [np.array(spots) + room, np.maximum(starts, ends)]
        return np.array([low, high])[:, :: -1 if series.horizontal else 1]

    def gaps(self, anchor: tuple[float, float], place: int) -> np.ndarray:
        """For each axis and mark of a series, how far the anchor is from it."""
        low, high = self.boxes[place]
        point = np.array([[drawn(axis, p)] for axis, p in zip(self._axes, anchor, strict=True)])
        gaps = np.maximum(np.maximum(low - point, point - high), 0)
        return np.asarray(gaps / np.array(self._spans)[:, None])


@dataclass(frozen=True)
class _Neighbour:
    distance: float
    place: int
    mark: int
    aligned: bool
    """Whether the text is at the mark's position, however far along the value axis."""


def _neighbours(panel: Panel, marks: _Marks, anchor: tuple[float, float]) -> list[_Neighbour]:
    found = []
    for place in marks.boxes:
        series = panel.series[place]
        gaps = marks.gaps(anchor, place)
        across, along = gaps[::-1] if series.horizontal else gaps
        mark = int(np.argmin(np.hypot(3 * across, along)))
        distance = float(np.hypot(across[mark], along[mark]))
        found.append(_Neighbour(distance, place, mark, bool(across[mark] < BESIDE)))
    found.sort(key=lambda neighbour: neighbour.distance)
    # A text on a heatmap belongs to the cell that it is in, and to no other of its column.
    return found[:1] if found and panel.series[found[0].place].value_axis == "color" else found


def name_in(text: str, panel: Panel, place: int, mark: int) -> str:
    """What is left of a label without the mark's numbers: `Rent` of `Rent: $900 (42%)`."""
    words = plain(text)
    for number in reversed(printed_numbers(text, panel, place, mark)):
        unit = re.match(r"\s?%|[^\s()]*(?: [^\s()]{1,7}(?= *[()]|$))?", words[number.end :])
        before, rest = words[: number.start], words[number.end + len(unit[0] if unit else "") :]
        words = before + (rest if before.strip(" (") else words[number.end :].partition(" ")[2])
    words = re.sub(r"\(\s*,?\s*\)", "", words).strip(" :,;-=·|")
    is_unit = words.islower() and " " not in words and re.search(rf"\d {re.escape(words)}\b", text)
    return "" if is_unit else words


def _names(panel: Panel, near: _Neighbour, label: Label, closest: bool) -> bool:
    """Whether a text is the direct label of a series."""
    series, note = panel.series[near.place], label.annotation
    if series.name or series.value_axis == "color":
        return False
    if same_text(note.text, series.code_name) and near.distance < 2 * NEAR:
        return True
    painted = note.color in (series.color, series.accents.get("outline")) and not series.colors
    rivals = [other for other in panel.series if other.color == note.color and other is not series]
    if series.kind not in _LINES:
        peers = sum(other.kind is series.kind for other in panel.series)
        return painted and peers > 1 and not rivals and note.color != "#000000"
    at_end = near.mark == len(series.values) - 1
    if painted and note.color != "#000000" and (closest or not rivals):
        return at_end or near.distance < NEAR
    inside = series.kind is Kind.AREA and near.distance < BESIDE and len(panel.series) > 1
    return closest and not rivals and (inside or (at_end and near.distance < NEAR))


def _attach(panel: Panel, label: Label, neighbours: list[_Neighbour]) -> _Neighbour | None:
    note = label.annotation
    printing = next(
        (
            near
            for near in neighbours
            if near.aligned or near.distance < NEAR
            if printed_numbers(note.text, panel, near.place, near.mark)
        ),
        None,
    )
    words = name_in(note.text, panel, printing.place, printing.mark) if printing else note.text
    if printing:
        note.role = "value"
    elif as_number(note.text) and neighbours[0].aligned and not re.match(r"\d{4}$", note.text):
        note.role = "value"
        return neighbours[0]
    for near in [printing] if printing else neighbours:
        if re.search(r"\w\w", words) and _names(panel, near, label, near is neighbours[0]):
            series = panel.series[near.place]
            series.name, series.named_by, note.role = words, "label", "name"
            return near
    return printing or (neighbours[0] if neighbours[0].distance < BESIDE else None)


def _label_part(panel: Panel, note: Annotation, place: int) -> None:
    part = panel.series[place]
    note.series, note.mark = place, 0
    bare = _TRAILING_FIGURES.sub("", note.text)
    words = name_in(bare, panel, place, 0)
    is_figure = not words or (as_number(words) and (part.name or "%" in words))
    if same_text(note.text, part.name) or (
        not is_figure and same_text(bare, part.code_name) and "\n" not in note.text
    ):
        words = note.text
    elif is_figure:
        note.role = "value"
        return
    if part.named_by in ("", "legend") or same_text(words, part.name):
        if part.named_by != "legend" or same_text(words, part.code_name or part.name):
            part.name, part.named_by = words, "label"
        note.role = "name"


def attach_labels(panel: Panel, labels: list[Label]) -> None:
    places = {id(series): place for place, series in enumerate(panel.series)}
    marks: dict[tuple[str, str], _Marks] = {}
    # A line's name is at its end, so the texts furthest along have the first claim.
    for label in sorted(labels, key=lambda label: -label.anchor[0] if label.anchor else 0):
        note = label.annotation
        if id(label.part) in places:
            _label_part(panel, note, places[id(label.part)])
        elif label.anchor:
            if label.axes not in marks:
                marks[label.axes] = _Marks(panel, label.axes)
            neighbours = _neighbours(panel, marks[label.axes], label.anchor)
            if neighbours and (near := _attach(panel, label, neighbours)):
                note.series, note.mark = near.place, near.mark
    panel.annotations = [label.annotation for label in labels]
