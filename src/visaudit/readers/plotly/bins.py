"""Bin numbers and dates as plotly.js does in the browser."""

import math
import re
from typing import Any

import numpy as np

from visaudit.readers.plotly.spec import number

MOST_BINS = 100_000
DAY = 86_400_000
MONTH = 30.4375


def _round_up(rough: float, steps: tuple[int, ...], unit: float = 0) -> float:
    unit = unit or 10 ** math.floor(math.log10(rough or 1))
    return float(unit * next((step for step in steps if step > rough / unit), steps[-1]))


def _rough_size(samples: np.ndarray, most: int, crowding: float) -> float:
    if most:
        return float(np.ptp(samples) / most)
    gaps = np.diff(np.unique(samples))
    closest = gaps.min() if len(gaps) else 1.0
    unit = 10 ** math.floor(math.log10(closest))
    finest = unit * max(step for step in (0.9, 1.9, 4.9, 9.9) if step <= closest / unit + 1e-9)
    return float(max(finest, 2 * samples.std() / len(samples) ** crowding))


def _date_size(days: float) -> float | str:
    """Days, or months as `M3`."""
    if 2 * days > 12 * MONTH:
        return f"M{12 * _round_up(days / 12 / MONTH, (2, 5, 10)):.0f}"
    if 2 * days > MONTH:
        return f"M{_round_up(days / MONTH, (1, 2, 3, 6, 12), 1):.0f}"
    for unit, steps in ((1, (1, 2, 3, 7, 14)), (1 / 24, (1, 2, 3, 6, 12))):
        if 2 * days > unit:
            return _round_up(days, steps, unit)
    return _round_up(days, (1, 2, 5, 10, 15, 30), 1 / 1440 if 2880 * days > 1 else 1 / 86400)


def _start(samples: np.ndarray, size: float, dated: bool) -> float:
    """A multiple of the size, moved so that few samples fall on an edge."""
    low, high = samples.min(), samples.max()
    origin = (10_957 + (size >= 1)) * dated  # The first day of 2000, or its first Sunday.
    start = origin + math.ceil((low - origin) / size - 1e-9) * size - size

    def on_edge(values: Any) -> Any:
        return (1 + (values - start) * 100 / size) % 100 < 2

    if np.all(samples % 1 == 0) and not dated:
        if size < 1:
            return float(low - size / 2)
        return float(start - 0.5 + (size if start - 0.5 + size < low else 0))
    crowded = on_edge(samples).mean() > 0.3 or on_edge(low) or on_edge(high)
    if on_edge(samples + size / 2).mean() < 0.1 and crowded:
        return float(start + (size / 2 if start + size / 2 < low else -size / 2))
    return float(start)


def _month_edges(samples: np.ndarray, months: int, start: float) -> np.ndarray:
    """plotly.js moves these back by up to half a bin, which puts no date in another."""
    first, last = (
        np.array([samples.min(), samples.max()]).astype("M8[D]").astype("M8[M]").astype(int)
    )
    day = 0.0
    if math.isfinite(start):
        month = np.array(start).astype("M8[D]").astype("M8[M]")
        first, day = month.astype(int), start - float(month.astype("M8[D]").astype(float))
    else:
        first -= (first - 360) % months  # They are counted from 2000.
    starts = np.arange(first, last + months + 1, months).astype("M8[M]")
    return np.asarray(starts.astype("M8[D]").astype(float) + day)


def bin_edges(
    samples: np.ndarray, size: Any, ends: list[float], most: int, *, dated: bool, flat: bool
) -> np.ndarray:
    """`size`, `ends` and `most` are the script's, where it gives them. A histogram that isn't
    `flat` has two dimensions, and so fewer bins along each."""
    start, end = ends
    if dated and isinstance(size, int | float):
        size /= DAY
    if not (dated and re.fullmatch(r"M\d+", str(size))) and not (size := number(size)) > 0:
        rough = _rough_size(samples, most, 0.4 if flat else 0.25)
        size = _date_size(rough) if dated else _round_up(rough, (2, 5, 10))
    if isinstance(size, str):
        return _month_edges(samples, max(int(size[1:]), 1), start)
    start = start if math.isfinite(start) else _start(samples, size, dated)
    count = (
        math.ceil((end - start) / size - 1e-9)
        if end > start
        else (samples.max() - start) // size + 1
    )
    return np.asarray(start + size * np.arange(min(max(count, 1), MOST_BINS) + 1))
