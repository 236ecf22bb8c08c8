"""Marks that can't be seen don't count."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from visaudit.chart import Kind, Series

FAINTEST = 0.05
"""The opacity below which a mark is invisible."""
OPAQUE = 1 - FAINTEST


def visible(series: Series, colors: list[str], opacities: ArrayLike) -> Series:
    """The series painted, less its marks that are missing or too faint. One colour or opacity may
    serve all the marks."""
    series.paint(colors)
    series.opacity = float(np.max(opacities, initial=0))
    named = bool(series.at) and isinstance(series.at[0], str)
    columns: list[Any] = [] if named else [series.at]
    columns += [series.values, *filter(None, [series.base]), *series.extras.values()]
    shown = np.isfinite(np.array(columns, float)).all(axis=0) & (np.array(opacities) >= FAINTEST)
    if not shown.all():
        series = series.subset(np.flatnonzero(shown).tolist())
    if not any(series.base):
        series.base = []
    return series


def _ranges(series: Series) -> list[tuple[float, float]]:
    bases = series.base or [0.0] * len(series.values)
    return [(min(pair), max(pair)) for pair in zip(bases, series.tops, strict=True)]


def _hides(upper: Series, lower: Series) -> bool:
    if (upper.kind, upper.value_axis, upper.at) != (lower.kind, lower.value_axis, lower.at):
        return False
    if upper.kind is Kind.AREA:
        pairs = zip(_ranges(upper), _ranges(lower), strict=True)
        return any(lower.values) and all(a <= c and d <= b for (a, b), (c, d) in pairs)
    if lower.code_name and lower.width > upper.width + 1:  # It shows on both sides.
        return False
    same_marks = upper.values == lower.values and upper.marker == lower.marker
    return same_marks and upper.dash in ("", lower.dash) and upper.extras == lower.extras


def drop_covered(drawn: list[Series]) -> list[Series]:
    """Without the faint and empty series, and the areas and lines that a later one hides."""
    seen = [series for series in drawn if series.values and series.opacity >= FAINTEST]
    covers: dict[object, list[Series]] = {}
    kept = []
    for series in reversed(seen):
        if series.kind in (Kind.AREA, Kind.LINE, Kind.STEP, Kind.SCATTER):
            key = series.kind is Kind.AREA or (series.values[0], series.values[-1])
            if any(_hides(upper, series) for upper in covers.get(key, [])):
                continue
            if series.opacity >= OPAQUE:
                covers.setdefault(key, []).append(series)
        kept.append(series)
    return kept[::-1]
