"""Compare bubbles' sizes, and the other numbers that aren't read off an axis."""

import numpy as np

from visaudit.chart.compare.marks import MarkMatch
from visaudit.chart.compare.paths import PATH_SHARE

SIZE_SHARE = 0.05
_ENOUGH_BUBBLES = 60


def same_sizes(match: MarkMatch, key: str) -> bool:
    """Bubbles show only relative sizes, and libraries stretch those over a range of their own."""
    a, b = match.columns(key)
    if key not in match.got.extras:
        return False
    if key == "size" and len(a) > 3 and np.ptp(b):
        slope, offset = np.polyfit(b, a, 1)
        b = slope * b + offset if slope > 0 else b * np.nan
    elif key == "size" and b.any():
        b = b * a.sum() / b.sum()
    room = SIZE_SHARE * np.abs(a).max(initial=0) if key == "size" else PATH_SHARE * np.ptp([*a, 0])
    return bool(np.all(np.abs(a - b) <= room))


def out_of_scale(matches: dict[int, MarkMatch]) -> set[int]:
    """The series whose bubbles are right among themselves, but not beside the panel's others."""
    sized = {
        index: match.columns("size")
        for index, match in matches.items()
        if "size" in match.expected.extras and same_sizes(match, "size")
    }
    if len(sized) < 2:
        return set()
    a, b = np.hstack(list(sized.values()))
    if len(set(a)) < 4 or not np.ptp(b):
        return set()
    # Medians, so that one wrong bubble doesn't put the others out of scale.
    some = np.argsort(b)[np.unique(np.linspace(0, len(b) - 1, _ENOUGH_BUBBLES).astype(int))]
    rise, run = (np.subtract.outer(side[some], side[some]) for side in (a, b))
    slope = np.median(rise[run > 0] / run[run > 0])
    offset, room = np.median(a - slope * b), SIZE_SHARE * a.max()
    return {i for i, (x, y) in sized.items() if np.any(np.abs(slope * y + offset - x) > room)}
