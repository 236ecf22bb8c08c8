"""Questions about series that several flaws ask."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import TypeVar

from visaudit.benchmark.flaws.cells import cells_of
from visaudit.benchmark.flaws.flaw import Subject
from visaudit.benchmark.flaws.statements import naming
from visaudit.chart import Chart, Kind, Panel, Series
from visaudit.chart.color import same_color
from visaudit.chart.extent import covers, extent
from visaudit.edits import Program
from visaudit.edits.numbers import data_nodes
from visaudit.edits.syntax import items, number

T = TypeVar("T")


def data_series(chart: Chart) -> list[tuple[Panel, Series]]:
    return [(p, s) for p, s in chart.all_series() if s.role == "data" and s.kind is not Kind.SHAPE]


def same_numbers(a: Sequence[float], b: Sequence[float]) -> bool:
    return len(a) == len(b) and all(
        math.isclose(one, other, rel_tol=1e-6, abs_tol=1e-9)
        for one, other in zip(a, b, strict=True)
    )


def look_alike(a: Series, b: Series) -> bool:
    styled_alike = (a.kind, a.marker, a.dash, a.hatch) == (b.kind, b.marker, b.dash, b.hatch)
    return styled_alike and same_color(a.color, b.color)


def true_name(subject: Subject, series: Series) -> str:
    """What the series is called, or was before an earlier flaw took its legend away."""
    if series.name:
        return series.name

    def likeness(other: Series) -> float:
        shared = sum(a == b for a, b in zip(series.values, other.values, strict=False))
        return shared / max(len(series.values), 1) + 1.5 * (series.color == other.color)

    originals = (other for _, other in data_series(subject.reference))
    return max(originals, key=likeness, default=series).name


def evidence_of_name(subject: Subject, name: str) -> str | None:
    return naming(subject.summary, name) or cells_of(subject.table).naming(name) if name else None


def reads_table(subject: Subject) -> bool:
    return "data.csv" in subject.code


def is_verifiable(subject: Subject, series: Series) -> bool:
    """Whether the table holds the series' numbers, or those that the script computes them from.
    A table of means doesn't give a box's samples."""
    table = cells_of(subject.table)
    if reads_table(subject) or table.copy(series):
        return True
    fed = data_nodes(Program(subject.code), series.origin)
    listed = [n for node in fed for n in map(number, items(node)) if n is not None]
    return table.holds(listed)


def cuts_marks(before: Chart, after: Chart) -> bool:
    """Whether an edit has pushed marks past fixed limits, which would be a second flaw."""

    def cut(chart: Chart) -> int:
        return sum(
            not covers(axis, needed)
            for panel in chart.panels
            for key, axis in panel.axes.items()
            if axis.fixed and key != "color" and (needed := extent(panel, key))
        )

    return cut(after) > cut(before)


def shuffled(things: Iterable[T], chance: Random) -> list[T]:
    mixed = list(things)
    chance.shuffle(mixed)
    return mixed


def in_turn(choices: Iterable[Iterator[str]], width: int = 3) -> Iterator[str]:
    """The first scripts of a few choices, then their second ones, and so on; then a few more.

    One choice that can't work then doesn't use up the caller's patience.
    """
    remaining = iter(choices)
    while group := list(islice(remaining, width)):
        while group:
            for scripts in list(group):
                if (script := next(scripts, None)) is None:
                    group.remove(scripts)
                else:
                    yield script
