"""The rows of a table dealt out to a series' marks, once for each group that it might be."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from visaudit.evidence.ties.frame import Frame, Grouping, Key
from visaudit.evidence.ties.positions import Keying
from visaudit.evidence.ties.shown import Floats, Ints

Where = tuple[tuple[str, str], ...]
MAX_CELLS = 4_000_000


@dataclass(eq=False)
class Layout:
    frame: Frame
    size: int
    """How many marks there are."""
    rows: Ints
    bins: Ints
    """For each of those rows: its group, times `size`, plus its mark."""
    wheres: list[Where]
    """What picks each group's rows."""
    cost: float = 0.0
    keying: Keying | None = None

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.bins, minlength=len(self.wheres) * self.size)

    @cached_property
    def is_one_to_one(self) -> bool:
        return bool(self.counts.max() <= 1)

    def group(self, index: int) -> tuple[Ints, Ints]:
        """A group's rows, and the mark of each."""
        inside = self.bins // self.size == index
        return self.rows[inside], self.bins[inside] % self.size

    def paired(self, pairs: list[tuple[int, int]]) -> "Layout":
        """A group for each pair of groups, known by the first."""
        parts = [(place, *self.group(one)) for place, pair in enumerate(pairs) for one in pair]
        rows = np.concatenate([rows for _, rows, _ in parts])
        bins = np.concatenate([place * self.size + marks for place, _, marks in parts])
        return replace(self, rows=rows, bins=bins, wheres=[self.wheres[one] for one, _ in pairs])

    def gather(self, data: Floats, how: str) -> Floats:
        """The measures by group and mark: an array of measures × groups × marks."""
        found = np.full((len(data), len(self.counts)), np.nan)
        for line, measure in zip(found, data, strict=True):
            values = measure[self.rows]
            known = np.isfinite(values)
            _aggregate(line, self.bins[known], values[known], how)
        return found.reshape(len(data), len(self.wheres), self.size)


def _aggregate(out: Floats, bins: Ints, values: Floats, how: str) -> None:
    if how in ("", "last", "first"):
        step = -1 if how == "first" else 1
        out[bins[::step]] = values[::step]
        return
    if how in ("maximum", "minimum"):
        (np.fmax if how == "maximum" else np.fmin).at(out, bins, values)
        return
    counts = np.bincount(bins, minlength=len(out))
    filled = counts > 0
    if how == "median":
        order = np.argsort(values)
        ranked = values[
            order[np.argsort(bins[order].astype(np.min_scalar_type(len(out))), kind="stable")]
        ]
        starts = (np.cumsum(counts) - counts)[filled]
        middle = [ranked[starts + (counts[filled] - side) // 2] for side in (0, 1)]
        out[filled] = np.mean(middle, axis=0)
        return
    result = np.bincount(bins, values, len(out)) / (1 if how == "sum" else counts)
    if how.startswith("standard"):
        variance = np.bincount(bins, (values - result[bins]) ** 2, len(out)) / (counts - 1)
        result = np.sqrt(variance / (counts if how == "standard error" else 1))
    out[filled] = result[filled]


def _split(
    grouping: Grouping, slots: Ints, size: int, keying: Keying | None, frame: Frame
) -> Layout | None:
    """Keep the groups that reach most of the marks."""
    rows = np.flatnonzero(slots >= 0)
    if len(grouping) * size > MAX_CELLS:
        return None
    codes = grouping.codes[rows]
    filled = np.bincount(codes * size + slots[rows], minlength=len(grouping) * size) > 0
    kept = filled.reshape(-1, size).sum(axis=1) >= 0.6 * size
    if not kept.any() or kept.sum() * size * len(frame.data) > 4 * MAX_CELLS:
        return None
    rows = rows[kept[codes]]
    bins = (np.cumsum(kept) - 1)[grouping.codes[rows]] * size + slots[rows]
    wheres = [grouping.where(int(group)) for group in np.flatnonzero(kept)]
    return Layout(frame, size, rows, bins, wheres, len(grouping.keys) + frame.melted, keying)


def _all_but(keying: Keying, key: Key, size: int, frame: Frame) -> Layout:
    """A group for each level of the key, which holds all rows but that level's."""
    kept = [np.flatnonzero((keying.slots >= 0) & (key.codes != c)) for c in range(len(key.levels))]
    bins = np.concatenate([i * size + keying.slots[rows] for i, rows in enumerate(kept)])
    wheres: list[Where] = [((key.name, f"not {level}"),) for level in key.levels]
    return Layout(frame, size, np.concatenate(kept), bins, wheres, 4, keying)


def keyed_layouts(frame: Frame, keying: Keying, size: int) -> Iterator[Layout]:
    """Rows go to the mark at their position. Groups are split until each mark has one row."""
    for depth in range(4):
        coarse = False
        for grouping in frame.groupings(depth, without=keying.key):
            if layout := _split(grouping, keying.slots, size, keying, frame):
                coarse |= not layout.is_one_to_one
                yield layout
        if not coarse:
            break
    if depth and len(frame) < 50_000:
        for key in frame.grouping_keys:
            if key is not keying.key and key.numbers is None and 2 < len(key.levels) <= 12:
                yield _all_but(keying, key, size, frame)


def _in_order(frame: Frame, size: int, groups: list[tuple[Ints, Where]], cost: float) -> Layout:
    rows = np.concatenate([rows for rows, _ in groups])
    return Layout(frame, size, rows, np.arange(len(rows)), [where for _, where in groups], cost)


def _runs(frame: Frame, rows: Ints, size: int) -> Iterator[Ints]:
    """The stretches of a group that a series of this size would take."""
    if len(rows) == size:
        yield rows
    elif len(rows) == size - 1 > 2:  # A ring or a staircase repeats an end.
        yield from (np.append(rows, rows[end]) for end in (0, -1))
    elif len(rows) > size > 2 and (frame.melted or size > 4):
        yield from (rows[:size], rows[-size:])


def ordered_layouts(frame: Frame, size: int) -> Iterator[Layout]:
    """Rows go to the marks in turn, or backwards, whatever the positions are called."""
    for depth in range(frame.melted, 3):
        for grouping in frame.groupings(depth):
            runs = [
                (run, grouping.where(group), len(rows) == size)
                for group, rows in enumerate(grouping.rows)
                for run in _runs(frame, rows, size)
            ]
            for whole in (True, False):
                groups = [(run, where) for run, where, fits in runs if fits == whole]
                groups += [(run[::-1], where) for run, where in groups]
                if groups:
                    yield _in_order(frame, size, groups, depth + frame.melted + (1 if whole else 4))


def level_layouts(frame: Frame, size: int) -> Iterator[Layout]:
    """A key's levels go to the marks in turn, for positions that are renamed."""
    for key in frame.grouping_keys[:4]:
        if len(key.levels) == size < len(frame) and not frame.melted:
            ranks = np.argsort(np.argsort(key.levels))
            for slots in (key.codes, ranks[key.codes]):
                for layout in keyed_layouts(frame, Keying(key, slots), size):
                    layout.cost += 4
                    yield layout
