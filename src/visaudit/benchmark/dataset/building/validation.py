"""A source is admitted if it draws, reads the same twice, and agrees with its table."""

from msgspec.structs import replace

from visaudit.benchmark.dataset.building.drawing import Easel
from visaudit.benchmark.dataset.building.labels import chart_type_of, library_of
from visaudit.benchmark.dataset.building.records import (
    Access,
    Recipe,
    Rejected,
    Rejection,
    Stage,
    Validated,
    as_rejection,
)
from visaudit.benchmark.dataset.instance import Source
from visaudit.benchmark.flaws import FLAWS, Subject
from visaudit.chart import Chart
from visaudit.evidence.table import TableError, parse_table
from visaudit.evidence.ties import tie


def validate(source: Source, recipe: Recipe, access: Access) -> Validated | Rejection:
    """A pure function of plain data, so it may run on any worker."""
    try:
        return _validated(
            source, Easel(source.table, Stage.VALIDATION, recipe.pictures, access.unconfined)
        )
    except Exception as error:
        return as_rejection(error)


def _validated(source: Source, easel: Easel) -> Validated:
    chart = easel.read(source.code)
    tied = _agrees(chart, source.table)
    drawing = easel.draw(source.code, chart)
    # Numbers that are read from the table come from it, however they are then derived.
    if not tied and not drawing.reads_table:
        raise Rejected(Stage.VALIDATION, "none of its marks can be found in its table")
    subject = Subject(
        code=source.code, chart=chart, reference=chart, table=source.table, summary=source.summary
    )
    reasons = {category: flaw.declines(subject) for category, flaw in FLAWS.items()}
    return Validated(
        source=replace(
            source,
            chart_type=source.chart_type or chart_type_of(chart),
            library=source.library or library_of(source.code, chart),
        ),
        chart=chart,
        picture=drawing.picture,
        reads_table=drawing.reads_table,
        tied=tied,
        declined={category: reason for category, reason in reasons.items() if reason},
    )


def _agrees(chart: Chart, table: str) -> bool:
    """Rejects a mark that disagrees. False where no series can be tied to the table at all."""
    try:
        ties = tie(chart, parse_table(table))
    except TableError as error:
        raise Rejected(Stage.VALIDATION, "its table can't be read", error) from None
    for own in ties.tied:
        for mark in own.wrong:
            found = f"{own.shown.values[mark]:g}, where {own.derivation} is {own.expected[mark]:g}"
            raise Rejected(Stage.VALIDATION, "a mark disagrees with its table", found)
    for swap in ties.swaps:
        names = " and ".join(swap.names)
        raise Rejected(Stage.VALIDATION, "two series have each other's values", names)
    return any(own.shown.is_main for own in ties.tied)
