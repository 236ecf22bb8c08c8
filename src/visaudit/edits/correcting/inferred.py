"""Mend a number that the table doesn't hold, but gives a mean or a share of."""

import ast
import math
from collections.abc import Iterator, Sequence

import numpy as np

from visaudit.edits.numbers import close, numbers_in, written_as
from visaudit.edits.program import Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import items, number
from visaudit.evidence.ties import Tie
from visaudit.evidence.ties.units import last_digit


def _rounded_like(value: float, fellows: Sequence[float]) -> float:
    unit = last_digit(np.array(fellows)) or 1e-6
    return round(value / unit) * unit


def in_samples(
    program: Program, tie: Tie, fed: list[ast.AST], stated: Sequence[float]
) -> Iterator[Edit]:
    """The sample that lies furthest out on the side to which a box's mean has moved."""
    if tie.shown.channel != "mean":
        return
    mark = tie.wrong[0]
    samples = tie.shown.series_at(mark).samples
    excess = (tie.shown.values[mark] - tie.expected[mark]) * len(samples)
    stray = max(samples) if excess > 0 else min(samples)
    wanted, room = stray - excess, len(samples) * tie.frame.precision.max()
    for new in [*(n for n in stated if abs(n - wanted) <= room), _rounded_like(wanted, samples)]:
        for edit, value, _ in numbers_in(program, fed):
            if close(value, stray):
                yield edit._replace(text=written_as(edit.text, new))


def in_whole(program: Program, tie: Tie, fed: list[ast.AST]) -> Iterator[Edit]:
    """The amount that makes up the wrong percentage of its list, or of its place across lists."""
    got, wanted = (side[tie.wrong[0]] / 100 for side in (tie.shown.values, tie.expected))
    if not (0 < got < 1 and 0 < wanted < 1):
        return
    wholes = [items(node) for node in fed if items(node) and None not in map(number, items(node))]
    for size, lists in [(size, wholes[:]) for size in set(map(len, wholes))]:
        wholes += map(list, zip(*(one for one in lists if len(one) == size), strict=True))
    for whole in wholes:
        values = [number(part) or 0.0 for part in whole]
        total = sum(values)
        for part, value in zip(whole, values, strict=True):
            if math.isclose(value, got * total, rel_tol=1e-6):
                new = _rounded_like((total - value) * wanted / (1 - wanted), values)
                yield program.replacing(part, written_as(program.text(part), new))
