"""What an analyst might compute from two columns, or two groups."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np

from visaudit.evidence.ties.candidates import Block
from visaudit.evidence.ties.layout import MAX_CELLS
from visaudit.evidence.ties.shown import Floats

_PAIRS: dict[str, Callable[[Floats, Floats], Floats]] = {
    "{0} / {1}": lambda a, b: a / b,
    "{0} - {1}": lambda a, b: a - b,
    "{0} + {1}": lambda a, b: a + b,
    "{0} × {1}": lambda a, b: a * b,
    "the greater of {0} and {1}": np.maximum,
    "the lesser of {0} and {1}": np.minimum,
    "the gap between {0} and {1}": lambda a, b: np.abs(a - b),
    "the mean of {0} and {1}": lambda a, b: (a + b) / 2,
    "{0} / ({0} + {1})": lambda a, b: a / (a + b),
    "({0} - {1}) / {1}": lambda a, b: (a - b) / b,
}


def pairs_of(
    data: Floats, columns: Sequence[tuple[str, ...]]
) -> Iterator[tuple[str, Floats, list[tuple[str, ...]]]]:
    """Each formula of two measures, with its values and the columns behind them."""
    count = len(data)
    if count < 2 or count * data.size > MAX_CELLS:
        return
    for formula, combine in _PAIRS.items():
        choose = permutations if "/" in formula or "-" in formula else combinations
        left, right = np.array(list(choose(range(count), 2))).T
        names = [columns[a] + columns[b] for a, b in zip(left, right, strict=True)]
        yield formula, combine(data[left], data[right]), names


def _of_two_groups(block: Block) -> Iterator[Block]:
    """The same formulas, where a long table has as groups what a wide one has as columns."""
    count = len(block.layout.wheres)
    if 1 < count <= 6 and block.layout.cost < 2 and len(block.layout.rows) < 20_000:
        pairs = list(permutations(range(count), 2))
        layout, (left, right) = block.layout.paired(pairs), np.array(pairs).T
        for formula in ("{0} / {1}", "{0} - {1}", "({0} - {1}) / {1}"):
            values = _PAIRS[formula](block.values[:, left], block.values[:, right])
            how = replace(block.how, formula=formula.format("{0}", "another group's"))
            yield Block(layout, values, block.columns, block.precision * 0, how, 5, 0.005)


def combined(block: Block) -> Iterator[Block]:
    """Ratios, differences, sums and products of columns."""
    layout, how = block.layout, block.how
    frame = layout.frame
    for formula, values, names in pairs_of(block.values, block.columns):
        yield Block(
            layout, values, names, np.zeros(len(names)), replace(how, formula=formula), 4, 0.005
        )
    yield from _of_two_groups(block)
    if how.aggregate in ("sum", "mean") and frame.data.size * len(frame.data) < 100_000:
        for formula, data, names in pairs_of(frame.data, frame.names):
            if "/" in formula or "×" in formula:
                values = layout.gather(data, how.aggregate)
                yield Block(
                    layout, values, names, np.zeros(len(names)), replace(how, formula=formula), 6
                )
    yield from _across(block)


def _across(block: Block) -> Iterator[Block]:
    """What sums up a row, whose first columns may only number or date it."""
    for first in range(min(3, len(block.columns) - 2)):
        names, rows = [sum(block.columns[first:], ())], block.values[first:]
        total = np.nansum(rows, axis=0)
        for what, values in (
            ("total", total),
            ("mean", total / np.isfinite(rows).sum(axis=0)),
            ("maximum", np.fmax.reduce(rows)),
            ("minimum", np.fmin.reduce(rows)),
            ("median", np.median(rows, axis=0)),
            ("standard deviation", np.std(rows, axis=0, ddof=1)),
        ):
            how = replace(block.how, formula=f"the row's {what}")
            yield Block(block.layout, values[None], names, np.zeros(1), how, 4)
