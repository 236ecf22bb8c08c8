"""Candidate scripts that draw some series as the type that a summary describes."""

import math
import re
from collections.abc import Iterator

from msgspec.structs import replace

from visaudit.audit.case import Case
from visaudit.chart.model import Chart, Series
from visaudit.edits import Program, change_kind
from visaudit.edits.details import (
    dot_lines,
    join_points,
    set_bins,
    set_sizes,
    stack_bars,
    stack_traces,
)
from visaudit.edits.program import Change, operation
from visaudit.edits.syntax import argument, called, keyword, string
from visaudit.evidence.summary.chart_types import TypeClaim

_FILLED = re.compile(
    r"(?<!without any )(?<!no )\b(?:fill(?:s|ed)?|shaded|shapes?|polygons?|areas?)\b"
)
_STACKED = re.compile(r"(?<!not )\bstack(?:s|ed)?\b(?! (?:\w+ )?panels)", re.IGNORECASE)
_DOTTED = re.compile(r"(?<!without )(?<!no )\b(?:markers?|dots?|marked points)\b")
_MOST_BINS = 80


def redrawings(case: Case, claim: TypeClaim, culprits: list[Series]) -> Iterator[str]:
    chart = _sparing_others(case.chart, culprits)
    program = case.program
    calls = {program.text(call) for series in culprits for call in program.calls(series.origin)[:1]}
    calls = calls if len(calls) > 1 else set()
    targets = _targets(case, claim)
    if claim.type in ("line", "radar") and culprits[0].kind == "scatter":
        yield from join_points(program)
    for target in targets:
        for code in change_kind(case.program, chart, culprits[0], target):
            if any(call in code for call in calls):
                continue  # Redrawing only some of them would hide the finding, not repair it.
            if target == "area" and "stacked" in claim.modifiers:
                yield from stack_traces(Program(code))
            elif target == "bar" and "stacked_bar" in targets:
                yield from stack_bars(Program(code))
            elif target == "histogram":
                yield from set_bins(Program(code), _edges(case.claims.bin_width, culprits))
            elif target == "line" and _DOTTED.search(case.claims.text):
                yield from dot_lines(Program(code))
            elif target == "bubble":
                yield from set_sizes(Program(code))
            if target in ("line", "step") and (dashes := _stated_dashes(case)):
                yield from _dash_lines(Program(code), dashes)
            yield code


def _stated_dashes(case: Case) -> dict[str, str]:
    """By the name of the series."""
    named = (claim for claim in case.claims.colors if claim.firm and claim.dash)
    return {claim.subject: claim.dash for claim in named}


@operation
def _dash_lines(program: Program, dashes: dict[str, str]) -> Iterator[Change]:
    """Give matplotlib's lines the dashes that points and bars couldn't keep."""
    yield [
        program.setting(call, "linestyle", program.literal(dash))
        for call in program.all_calls
        if called(call) in ("plot", "step") and not keyword(call, "linestyle", "ls")
        if len(call.args) == 2 and (dash := dashes.get(string(argument(call, None, "label")) or ""))
    ]


def _sparing_others(chart: Chart, culprits: list[Series]) -> Chart:
    """`change_kind` redraws all the data of a kind, so the rest pose as guides."""

    def posed(series: Series) -> Series:
        return series if any(series is one for one in culprits) else replace(series, role="guide")

    panels = [replace(panel, series=list(map(posed, panel.series))) for panel in chart.panels]
    return replace(chart, panels=panels)


def _targets(case: Case, claim: TypeClaim) -> list[str]:
    alike = [other for other in case.claims.types if other.type == claim.type]
    modifiers = claim.modifiers or frozenset().union(*(other.modifiers for other in alike))
    if (
        claim.type in ("bar", "rose")
        and "grouped" not in modifiers
        and _STACKED.search(case.claims.text)
    ):
        return ["stacked_bar", claim.type]
    if claim.type == "bar":
        return [*(f"{modifier}_bar" for modifier in sorted(modifiers - {"vertical"})), "bar"]
    if claim.type == "radar" and _FILLED.search(case.claims.text):
        return ["area", "radar"]
    if claim.type == "scatter" and any(other.type == "bubble" for other in case.claims.types):
        return ["bubble"]
    return [claim.type]


def _edges(width: float | None, culprits: list[Series]) -> list[float]:
    """Round edges of the stated width, across all that the present marks cover."""
    places = [at for series in culprits for at in series.at if not isinstance(at, str)]
    places = list(filter(math.isfinite, places))
    if not width or not places:
        return []
    first, last = math.floor(min(places) / width), math.floor(max(places) / width) + 1
    steps = range(first, last + 1) if 2 <= last - first <= _MOST_BINS else ()
    return [round(step * width, 10) for step in steps]
