"""Two series bear each other's names, and keep their values and colours."""

from collections.abc import Iterator
from itertools import combinations, islice
from random import Random

from visaudit.benchmark.flaws.cells import cells_of
from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import (
    data_series,
    evidence_of_name,
    in_turn,
    look_alike,
    same_numbers,
    shuffled,
)
from visaudit.benchmark.flaws.mixups import exchange_groups
from visaudit.chart import Category, Chart, Series
from visaudit.chart.color import same_color
from visaudit.edits import Program, exchange_names

PROMPT = """\
Exchange the names of two series. Their data, colours, markers and order of drawing stay as they
are, so each name ends up on the other's marks.
The two must look different, and the summary or the table must name both. Decline if a palette or
anything else keyed by name would move with the names, which makes a second flaw or undoes
this one."""


def _pairs(subject: Subject) -> list[tuple[Series, Series]]:
    named = {
        series.name: series
        for _, series in data_series(subject.chart)
        if series.named_by in ("legend", "label") and evidence_of_name(subject, series.name)
    }
    return [
        (a, b)
        for a, b in combinations(list(named.values())[:12], 2)
        if not look_alike(a, b) and _tell_apart(a, b) and a.parent == b.parent
    ]


def _tell_apart(a: Series, b: Series) -> bool:
    if a.kind.is_part:
        return abs(a.values[0] - b.values[0]) > 0.15 * max(a.values[0], b.values[0])
    return not same_numbers(a.values, b.values) or a.at != b.at


def declines(subject: Subject) -> str | None:
    if sum(s.named_by in ("legend", "label") for _, s in data_series(subject.chart)) < 2:
        return "fewer than two series are named by a legend or labels"
    return None if _pairs(subject) else "no two series both look different and are in the evidence"


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    program, table = Program(subject.code), cells_of(subject.table)
    for a, b in shuffled(_pairs(subject), chance)[:2]:
        ways = [exchange_names(program, subject.chart, a, b), exchange_groups(program, table, a, b)]
        # Names that come from the table are mixed up where it is read.
        in_table = table.naming(a.name) and a.origin == b.origin
        yield from islice(in_turn(ways[::-1] if in_table else ways), 6)


def admits(subject: Subject, flawed: Chart) -> Verdict:
    renamed = set()
    for before, after in zip(subject.chart.panels, flawed.panels, strict=False):
        for series in before.series:
            twins = [
                other
                for other in after.series
                if same_numbers(series.values, other.values)
                and same_color(series.color, other.color)
            ]
            if not twins and series.role == "data":
                return Refused("values or colours moved with the names")
            if twins and all(twin.name != series.name for twin in twins):
                renamed.add((series.name, twins[0].name))
    for a, b in _pairs(subject):
        if renamed == {(a.name, b.name), (b.name, a.name)}:
            return Admitted(evidence_of_name(subject, a.name) or "")
    return Refused("not exactly two fitting names are exchanged")


FLAW = Flaw(
    category=Category.SWAPPED_LEGEND,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
