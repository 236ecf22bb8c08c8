"""What an analyst might compute from the rows of a layout, simplest first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from visaudit.evidence.ties.layout import MAX_CELLS, Layout
from visaudit.evidence.ties.records import Derivation
from visaudit.evidence.ties.shown import Floats

RARER_AGGREGATES = (
    "median",
    "maximum",
    "minimum",
    "first",
    "last",
    "standard deviation",
    "standard error",
)
WINDOWS = (3, 4, 5, 6, 7, 10, 12, 14, 20, 28, 30)


@dataclass(eq=False)
class Block:
    """Candidate values: an array of measures × groups × marks."""

    layout: Layout
    values: Floats
    columns: Sequence[tuple[str, ...]]
    """The columns behind each measure."""
    precision: Floats
    how: Derivation
    cost: float = 0.0
    slack: float = 0.0

    def then(self, values: Floats, step: str, cost: float) -> "Block":
        how = replace(self.how, steps=(*self.how.steps, step))
        exact = np.zeros_like(self.precision)
        return Block(self.layout, values, self.columns, exact, how, self.cost + cost, 0.005)


def _gathered(layout: Layout, how: str, cost: float) -> Block:
    frame = layout.frame
    values = layout.gather(frame.data, how)
    return Block(layout, values, frame.names, frame.precision, Derivation(aggregate=how), cost)


def plain(layout: Layout) -> Iterator[Block]:
    if layout.is_one_to_one:
        yield _gathered(layout, "", 0)
        return
    yield _gathered(layout, "sum", 1)
    yield _gathered(layout, "mean", 1)
    counts = layout.counts.reshape(1, -1, layout.size).astype(float)
    yield Block(layout, counts, [()], np.zeros(1), Derivation(aggregate="count"), 1)


def _shares(block: Block, drawn: Sequence[str]) -> Iterator[Block]:
    """Each value over the sum of its fellows: all of them, all but one, or those drawn."""
    values = block.values
    for axis, fellows in enumerate((block.columns, block.layout.wheres)):
        count = len(fellows)
        if count < 2:
            continue
        choices = [np.ones(count, bool), *(~np.eye(count, dtype=bool) if 2 < count <= 12 else [])]
        if axis == 0:
            choices += [np.arange(count) > 1, np.array([c[0] in drawn for c in block.columns])]
        else:  # The groups of one panel share their first level.
            firsts = [where[:1] for where in block.layout.wheres]
            if 1 < len(set(firsts)) < min(count, 13):
                choices += [
                    np.array([f == first for f in firsts]) for first in dict.fromkeys(firsts)
                ]
        for place, chosen in enumerate(choices):
            if chosen.sum() > 1:
                total = np.nansum(values.compress(chosen, axis), axis=axis, keepdims=True)
                yield block.then(values / total, "as a share", 3 if place else 1)


def _changes(block: Block) -> Iterator[Block]:
    values = block.values
    before = np.concatenate([np.full_like(values[..., :1], np.nan), values[..., :-1]], axis=-1)
    yield block.then(np.nancumsum(values, axis=-1), "cumulative", 3)
    yield block.then(np.nancumsum(values[..., ::-1], axis=-1)[..., ::-1], "cumulative", 5)
    yield block.then(values - before, "as changes", 5)
    yield block.then(values / before - 1, "as growth", 5)
    yield block.then(np.log10(values), "as a logarithm", 5)
    yield block.then(np.fmax.accumulate(values, axis=-1), "as the highest so far", 4)
    yield block.then(np.fmin.accumulate(values, axis=-1), "as the lowest so far", 4)


def powers(block: Block) -> Iterator[Block]:
    """A bubble's area may be the square of a number, or grow more slowly than it."""
    for step, power in (("squared", 2), ("as a square root", 0.5)):
        yield replace(block.then(block.values**power, step, 2), slack=0)
    yield replace(block.then(np.log(block.values), "as a logarithm", 3), slack=0)


def _along_rows(layout: Layout) -> Iterator[Block]:
    """What is worked out down the whole table, before the rows to draw are chosen."""
    frame = layout.frame
    if frame.melted or layout.wheres != [()] or frame.data.size > MAX_CELLS // 8 or layout.size < 5:
        return
    data, block = frame.data, _gathered(layout, "", 0)
    sums = np.nancumsum(np.pad(data, ((0, 0), (1, 0))), axis=1)
    before = np.pad(data[:, :-1], ((0, 0), (1, 0)), constant_values=np.nan)
    steps = [
        ("cumulative", sums[:, 1:]),
        ("as changes", data - before),
        ("as growth", data / before - 1),
    ]
    index = np.arange(len(frame))
    for window in (window for window in WINDOWS if 2 * window <= len(frame)):
        for lead in (0, (window - 1) // 2):
            start, end = (np.clip(index + 1 + lead - back, 0, len(frame)) for back in (window, 0))
            steps.append(
                (f"as a mean of {window}", (sums[:, end] - sums[:, start]) / (end - start))
            )
    for step, values in steps:
        yield block.then(layout.gather(values, ""), step, 7)


def reworked(block: Block, drawn: Sequence[str]) -> Iterator[Block]:
    """Other aggregates, shares, running totals and changes. `drawn` are the columns in use."""
    layout = block.layout
    if block.how.aggregate == "mean":
        yield from (_gathered(layout, how, 3) for how in RARER_AGGREGATES)
        yield from _correlations(layout)
        return
    if block.values.size <= MAX_CELLS // 4:
        yield from _shares(block, drawn)
        yield from _changes(block)
    if layout.is_one_to_one:
        yield from _along_rows(layout)


def _correlations(layout: Layout) -> Iterator[Block]:
    """A row of a correlation matrix, whose marks stand at the table's headers."""
    frame = layout.frame
    if frame.melted and layout.keying and layout.wheres == [()] and len(frame.columns) <= 60:
        data = frame.data.reshape(len(frame.columns), -1)
        slots = layout.keying.slots[:: data.shape[1]]
        data = data[:, np.isfinite(data).all(axis=0)]
        values = np.full((len(data), 1, layout.size), np.nan)
        if data.shape[1] > 2:
            values[:, 0, slots[slots >= 0]] = np.asarray(np.corrcoef(data))[:, slots >= 0]
        names = [(column.name,) for column in frame.columns]
        yield Block(
            layout,
            values,
            names,
            np.zeros(len(names)),
            Derivation(formula="the correlations of {0}"),
            3,
        )
