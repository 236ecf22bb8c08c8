"""Words that stand one beside each bar, where the axis shows none, are its tick labels."""

import re

import numpy as np
from msgspec.structs import replace

from visaudit.chart.extent import coordinates
from visaudit.chart.model import Annotation, Kind, Panel

_FIGURES_AFTER = re.compile(r"(.*?[^\W\d].*?)(?:\s*[:\n]\s*|\s+(?=\())(\W?\d.*)", re.DOTALL)


def _split(note: Annotation) -> tuple[str, str]:
    """Its name and its figures: `Voted` and `540` of `Voted: 540`."""
    if both := _FIGURES_AFTER.fullmatch(note.text):
        return both[1], both[2]
    is_name = note.role == "note" and re.search(r"[^\W\d]{2}", note.text)
    return (note.text, "") if is_name else ("", note.text)


def captions_as_ticks(panel: Panel) -> Panel:
    axis = panel.axes.get("y")
    if not axis or axis.labelled or not panel.series:
        return panel
    if not all(s.horizontal and s.kind in (Kind.BAR, Kind.FUNNEL) for s in panel.series):
        return panel
    rows = np.unique([row for s in panel.series for row in coordinates(axis, s.at)])
    if len(rows) < 3:
        return panel

    def index(y: float) -> float:
        return float((y - rows[0]) / np.diff(rows).mean())

    names: dict[int, str] = {}
    notes = []
    for note in panel.annotations:
        name, figures = _split(note)
        moved = replace(note, at=note.at and (note.at[0], index(note.at[1])))
        if name and moved.at and (row := round(moved.at[1])) in range(len(rows)):
            if row in names:
                return panel
            names[row] = name
            notes += [replace(moved, text=figures, role="value")] * bool(figures)
        else:
            notes.append(moved)
    if len(set(names.values())) < len(rows):
        return panel
    categories = [names[row] for row in range(len(rows))]
    limits = axis.limits and (index(axis.limits[0]), index(axis.limits[1]))
    axis_of_names = replace(
        axis, scale="category", categories=categories, labelled=True, limits=limits
    )
    series = [
        replace(s, at=[categories[row] for row in np.searchsorted(rows, coordinates(axis, s.at))])
        for s in panel.series
    ]
    return replace(panel, series=series, axes=panel.axes | {"y": axis_of_names}, annotations=notes)
