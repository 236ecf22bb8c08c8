"""Two series are drawn with each other's values, and keep their names and colours."""

from collections.abc import Iterator
from itertools import chain, combinations, islice
from random import Random

from visaudit.benchmark.flaws.cells import cells_of
from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import (
    cuts_marks,
    data_series,
    evidence_of_name,
    in_turn,
    is_verifiable,
    same_numbers,
    shuffled,
    true_name,
)
from visaudit.benchmark.flaws.mixups import exchange_cells
from visaudit.chart import Category, Chart, Kind, Panel, Series
from visaudit.chart.color import same_color
from visaudit.edits import Program, exchange_values

PROMPT = """\
Exchange the numeric arrays of two plotted series, keeping their names, colours, markers and order
of drawing. It must be a true exchange: don't copy one over the other.
The arrays must be equally long, hold at least five values each, differ visibly, and be verifiable
from the table. Where the script reads the table, exchange the columns that it picks."""

SHORTEST = 5
DISTINCT = 0.1
"""How far apart the two must be somewhere, as a share of the range that they cover."""

Placed = tuple[Panel, Series]


def _length(series: Series) -> int:
    if series.kind is Kind.HISTOGRAM:
        return max(round(sum(series.values)), SHORTEST)
    return len(series.samples or series.values)


def _differ(a: Series, b: Series) -> bool:
    ones, others = sorted(a.samples) or a.values, sorted(b.samples) or b.values
    gap = max(abs(one - other) for one, other in zip(ones, others, strict=False))
    return gap > DISTINCT * (max(ones + others) - min(ones + others))


def _evidence(subject: Subject, placed: Placed) -> str | None:
    """What says whose values these are: the series' name, or else its axis's or panel's."""
    panel, series = placed
    if not is_verifiable(subject, series):
        return None
    axis = panel.axes.get(series.value_axis)
    alone = sum(s.value_axis == series.value_axis and s.role == "data" for s in panel.series) == 1
    names = [panel.title.text, axis.label.text if axis else ""] if alone else []
    found = (evidence_of_name(subject, name) for name in [true_name(subject, series), *names])
    return next(filter(None, found), None)


def _fit(a: Placed, b: Placed) -> bool:
    one, other = a[1], b[1]
    same_name = one.name and one.name == other.name and a[0] is b[0]
    return _length(one) == _length(other) >= SHORTEST and not same_name and _differ(one, other)


def _comparable(a: Placed, b: Placed) -> bool:
    """Whether the two measure the same thing: nobody mistakes tonnes for degrees."""
    labels = {p.axes[s.value_axis].label.text for p, s in (a, b) if s.value_axis in p.axes}
    return a[1].kind is b[1].kind and a[1].value_axis == b[1].value_axis and len(labels - {""}) < 2


def _pairs(subject: Subject) -> list[tuple[Placed, Placed]]:
    known = [placed for placed in data_series(subject.chart)[:16] if _evidence(subject, placed)]
    return [(a, b) for a, b in combinations(known, 2) if _fit(a, b) and _comparable(a, b)]


def declines(subject: Subject) -> str | None:
    return None if _pairs(subject) else "no two identified series are equally long, with 5+ values"


def _scripts(subject: Subject, program: Program, a: Series, b: Series) -> Iterator[str]:
    table = cells_of(subject.table)
    one, other = table.selection(a), table.selection(b)
    columns = (one.column, other.column) if one and other and one.column != other.column else None
    edited = exchange_values(program, a, b, columns)
    yield from chain(islice(edited, 2), exchange_cells(program, table, a, b), edited)


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    program = Program(subject.code)
    pairs = shuffled(_pairs(subject), chance)
    # Series that share a panel make the more natural mistake.
    pairs.sort(key=lambda pair: pair[0][0] is not pair[1][0])
    return in_turn((_scripts(subject, program, a[1], b[1]) for a, b in pairs[:4]), width=2)


def _profile(series: Series) -> list[float]:
    return sorted(series.samples) or series.values


def admits(subject: Subject, flawed: Chart) -> Verdict:
    before, after = data_series(subject.chart), data_series(flawed)
    if len(before) != len(after) or not all(
        old.name == new.name and (old.color_scale or same_color(old.color, new.color))
        for (_, old), (_, new) in zip(before, after, strict=True)
    ):
        return Refused("names or colours moved with the values")
    changed = [
        (placed, new)
        for placed, (_, new) in zip(before, after, strict=True)
        if not same_numbers(_profile(placed[1]), _profile(new))
    ]
    # Two columns that are exchanged show in every facet.
    names = {true_name(subject, series) for (_, series), _ in changed}
    if not changed or len(changed) % 2 or (len(changed) > 2 and len(names) != 2):
        return Refused("not exactly two series have other values")
    for (a, new_a), (b, new_b) in zip(changed[::2], changed[1::2], strict=True):
        crossed = zip((a[1], b[1]), (new_b, new_a), strict=True)
        if not all(same_numbers(_profile(old), _profile(new)) for old, new in crossed):
            return Refused("the values aren't exchanged")
    if not any(_fit(a, b) for (a, _), (b, _) in zip(changed[::2], changed[1::2], strict=True)):
        return Refused("the arrays are unequal in length, shorter than five or too alike")
    (a, _), (b, _) = changed[:2]
    if cuts_marks(subject.chart, flawed):
        return Refused("marks fall outside the limits")
    evidence = _evidence(subject, a)
    if not evidence or not _evidence(subject, b):
        return Refused("the evidence doesn't identify both series")
    table = cells_of(subject.table)
    copy = table.copy(a[1])
    rows = [table.line(cell.row) for cell in copy.cells if cell] if copy else []
    return Admitted(rows[0] if rows else evidence)


FLAW = Flaw(
    category=Category.SWAPPED_SERIES,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
