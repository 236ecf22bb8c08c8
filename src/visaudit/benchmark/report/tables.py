"""The tables that describe each arm on its own."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from visaudit.benchmark.episode import Ending
from visaudit.benchmark.report.arms import Arm, grouped
from visaudit.benchmark.report.bootstrap import Estimate, estimate
from visaudit.benchmark.report.metrics import (
    CORRECT,
    EFFORT,
    FLAWED,
    METRICS,
    USAGE,
    Metric,
    Unit,
    own_recovery,
)
from visaudit.benchmark.runs import Record
from visaudit.chart import Category
from visaudit.models import Usage


@dataclass(frozen=True)
class Figure:
    arm: Arm
    metric: Metric
    estimate: Estimate
    group: str = ""
    """The category, condition or other arm that it is about."""


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    caption: str
    figures: list[Figure]
    """Only those that count at least one episode."""
    groups: list[str]
    """In order, if they are the columns. Otherwise the metrics are."""

    @classmethod
    def of(
        cls,
        name: str,
        title: str,
        caption: str,
        figures: Iterable[Figure],
        groups: Iterable[str] = (),
    ) -> "Table":
        counted = [figure for figure in figures if figure.estimate.denominator != 0]
        used = {figure.group for figure in counted}
        return cls(name, title, caption, counted, [group for group in groups if group in used])


def overall(arms: list[Arm]) -> Table:
    caption = "A repair need only fit the evidence; an exact one equals the reference."
    return Table.of("overall", "Flawed charts", caption, _each(arms, FLAWED))


def correct(arms: list[Arm]) -> Table:
    caption = "Doing nothing scores 100% here, so read it beside recovery."
    return Table.of("correct", "Correct charts", caption, _each(arms, CORRECT))


def category(arms: list[Arm]) -> Table:
    figures = (
        Figure(arm, metric, estimate(metric, arm.records), flaw)
        for arm in arms
        for flaw in Category
        for metric in [own_recovery(flaw)]
    )
    caption = "Each flaw's own recovery, in every chart that has it."
    return Table.of("category", "By flaw category", caption, figures, Category)


def single(arms: list[Arm]) -> Table:
    def only_flaw(record: Record) -> str:
        return record.flaws[0] if len(record.flaws) == 1 else ""

    figures = _split(arms, only_flaw, "recovered", "exact")
    caption = "Charts that have this flaw and no other."
    return Table.of("single", "By flaw category, alone", caption, figures, Category)


def flaws(arms: list[Arm]) -> Table:
    def count(record: Record) -> str:
        return f"{len(record.flaws)} flaw{'s' * (len(record.flaws) > 1)}"

    figures = _split(arms, count, "recovered", "recovery", "preserved")
    caption = "Recovered needs every flaw repaired; graded recovery is the share of properties."
    return _alphabetical("flaws", "By number of flaws", caption, figures)


def chart_type(arms: list[Arm]) -> Table:
    figures = _split(arms, lambda record: record.chart_type, "recovered")
    return _alphabetical("chart_type", "By chart type", "Flawed charts recovered.", figures)


def library(arms: list[Arm]) -> Table:
    figures = _split(arms, lambda record: record.library, "recovered", "preserved")
    return _alphabetical("library", "By library", "Flawed charts.", figures)


def efficiency(arms: list[Arm]) -> Table:
    # Submitted scripts come with no account of how they were made.
    seen = [arm for arm in arms if arm.metered or any(r.effort.turns for r in arm.records)]
    figures = _each(seen, EFFORT)
    figures += _each([arm for arm in arms if any(run.total.responses for run in arm.runs)], USAGE)
    caption = "Each is the mean of so many scored episodes."
    return Table.of("efficiency", "Efficiency", caption, figures)


def coverage(arms: list[Arm]) -> Table:
    endings = sorted({name for arm in arms for run in arm.runs for name in run.endings})
    figures = []
    for arm in arms:
        failed = sum(sum(run.failures.values()) for run in arm.runs)
        ended = sum((Counter(run.endings) for run in arm.runs), Counter[str]())
        counts = [
            ("runs", "Runs", len(arm.runs)),
            ("planned", "Planned", sum(run.run.header.planned for run in arm.runs)),
            ("episodes", "Scored", len(arm.records)),
            ("failed", "Gaps: failed", failed),
            ("unfinished", "Gaps: unfinished", sum(run.gaps for run in arm.runs) - failed),
            *(
                (f"ended_{name}", f"Ended: {name.replace('_', ' ')}", ended[name])
                for name in endings
                if name != Ending.FINISHED
            ),
        ]
        for name, label, count in counts:
            figures.append(Figure(arm, Metric(name, label, unit=Unit.COUNT), Estimate(count)))
        cost = sum((run.total for run in arm.runs), Usage()).cost if arm.metered else None
        total = Metric("total_cost", "Total cost", unit=Unit.DOLLARS)
        figures.append(Figure(arm, total, Estimate(cost)))
    caption = "A gap has no score, and is in no denominator. The cost includes gaps."
    return Table.of("coverage", "Coverage and cost", caption, figures)


def _each(arms: list[Arm], metrics: list[Metric]) -> list[Figure]:
    return [Figure(arm, each, estimate(each, arm.records)) for arm in arms for each in metrics]


def _split(arms: list[Arm], group: Callable[[Record], str], *names: str) -> list[Figure]:
    return [
        Figure(arm, METRICS[name], estimate(METRICS[name], records), group(records[0]))
        for arm in arms
        for records in grouped(filter(group, arm.records), group)
        for name in names
    ]


def _alphabetical(name: str, title: str, caption: str, figures: list[Figure]) -> Table:
    return Table.of(name, title, caption, figures, sorted({figure.group for figure in figures}))
