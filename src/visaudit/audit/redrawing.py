"""Candidate scripts that draw some series as the type that a summary describes."""

import math
import re
from collections.abc import Iterator

from msgspec.structs import replace

from visaudit.audit.case import Case
from visaudit.audit.headers import Header
from visaudit.chart.model import Chart, Series
from visaudit.edits import Program, change_kind
from visaudit.edits.details import (
    dot_lines,
    idle_names,
    join_points,
    part_points,
    set_bins,
    set_errors,
    undot_traces,
)
from visaudit.edits.kinds.arranging import (
    arrange_bars,
    group_bars,
    pile_areas,
    stack_bars,
    stack_traces,
    unpile_areas,
    unstack_areas,
)
from visaudit.edits.kinds.bubbles import set_sizes
from visaudit.edits.program import Change, operation
from visaudit.edits.syntax import argument, called, keyword, string
from visaudit.evidence.summary.bins import Bins
from visaudit.evidence.summary.chart_types import TypeClaim

_FILLED = re.compile(
    r"(?<!without any )(?<!no )\b(?:fill(?:s|ed)?|shaded|shapes?|polygons?|areas?)\b"
)
_STACKED = re.compile(r"(?<!not )\bstack(?:s|ed)?\b(?! (?:\w+ )?panels)", re.IGNORECASE)
_OVERLAID = re.compile(r"\b(?:overla[pi]\w*|unstacked|not stacked)", re.IGNORECASE)
_DOTTED = re.compile(r"(?<!without )(?<!no )\b(?:markers?|dots?|marked points)\b")
_SIZED = re.compile(r"\b(?:size[sd]?|areas?|scaled|bigger|larger|diameter|radius)\b[^.;]{0,70}")
_MOST_BINS = 80
_MOST_SPELT = 60


def redrawings(case: Case, claim: TypeClaim, culprits: list[Series]) -> Iterator[str]:
    chart = _sparing_others(case.chart, culprits)
    program = case.program
    calls = {program.text(call) for series in culprits for call in program.calls(series.origin)[:1]}
    calls = calls if len(calls) > 1 else set()
    yield from _without_converting(program, claim, culprits)
    targets = _targets(case, claim)
    for target in targets:
        for code in change_kind(program, chart, culprits[0], target):
            # Redrawing only some of them would hide the finding, not repair it.
            if not any(call in code for call in calls):
                stacked = "stacked_bar" in targets or "stacked" in claim.modifiers
                yield from _completions(case, Program(code), target, stacked, culprits)


def _without_converting(
    program: Program, claim: TypeClaim, culprits: list[Series]
) -> Iterator[str]:
    """Where a setting is at fault, or no function takes the same arguments."""
    kind = culprits[0].kind
    if claim.type in ("line", "radar") and kind == "scatter":
        yield from join_points(program)
    elif claim.type == "scatter":
        yield from part_points(program)
    elif claim.type == kind == "bar" and claim.modifiers & {"stacked", "grouped"}:
        yield from arrange_bars(program, "stacked" in claim.modifiers)
        yield from _grouped(program, culprits) if "grouped" in claim.modifiers else ()
    elif claim.type == "area" and "stacked" in claim.modifiers:
        yield from pile_areas(program)
    elif claim.type == "line":
        yield from unpile_areas(program)


def _completions(
    case: Case, program: Program, target: str, stacked: bool, culprits: list[Series]
) -> Iterator[str]:
    """A converted script with what its new function needs, or as it is."""
    claims = case.claims
    if target == "area":
        overlaid = not stacked and _OVERLAID.search(claims.text)
        yield from unstack_areas(program) if overlaid else stack_traces(program) if stacked else ()
    elif target in ("bar", "horizontal_bar", "vertical_bar") and stacked:
        yield from stack_bars(program)
    elif target == "histogram":
        numbers = [n for series in culprits for n in (*series.values, *series.samples)]
        places = [at for series in culprits for at in series.at if not isinstance(at, str)]
        for spread in (places, numbers):
            yield from set_bins(program, _edges(claims.bins, spread))
    elif target == "line" and _DOTTED.search(claims.text):
        yield from dot_lines(program)
    elif target in ("line", "step"):
        yield from undot_traces(program, case.program)
    elif target == "bubble":
        columns = _size_columns(case)
        spelt = _spelt_out(case, columns[:1], culprits)
        yield from set_sizes(program, columns, [*idle_names(program)[:3], *spelt])
    if target in ("line", "step") and (dashes := _stated_dashes(case)):
        yield from _dash_lines(program, dashes)
    yield from set_errors(program, claims.errors) if claims.errors in ("sd", "se") else ()
    yield program.code
    yield from () if claims.errors else set_errors(program, None)
    yield from _grouped(program, culprits) if target.endswith("bar") and not stacked else ()


def _grouped(program: Program, culprits: list[Series]) -> Iterator[str]:
    names = [at for at in culprits[0].at if isinstance(at, str)]
    return group_bars(program, len(culprits), names) if len(culprits) > 1 else iter(())


def _size_columns(case: Case) -> list[str]:
    """The unplotted columns of numbers that the summary may mean by size, likeliest first."""
    plotted = {
        name
        for ties in case.ties.values()
        for tie in ties.tied
        for name in (*tie.derivation.columns, tie.derivation.key)
    }
    spare = [
        Header(column.name, name)
        for name, table in case.evidence.tables.items()
        for column in table.columns
        if column.numbers and column.name not in plotted
    ]
    said = " ".join(found[0] for found in _SIZED.finditer(case.claims.prose.text))
    named = sorted(spare, key=lambda header: -header.likeness(said))
    return [header.name for header in named if header.resembles(said) or len(spare) == 1][:2]


def _spelt_out(case: Case, names: list[str], culprits: list[Series]) -> Iterator[str]:
    """Those columns as lists, for a script that types the table's rows out in their order."""
    for table in case.evidence.tables.values() if len(culprits) == 1 else ():
        columns = {column.name: list(column.numbers or ()) for column in table.columns}
        if list(culprits[0].values) in columns.values():
            for sizes in (columns[name] for name in names if name in columns):
                if None not in sizes and len(sizes) <= _MOST_SPELT:
                    yield f"[{', '.join(f'{size:.12g}' for size in sizes)}]"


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
        return [
            *(f"{way}_bar" for way in modifiers - {"stacked", "vertical"}),
            "stacked_bar",
            claim.type,
        ]
    if claim.type == "bar":
        return [*(f"{modifier}_bar" for modifier in sorted(modifiers)), "bar"]
    if claim.type == "radar" and _FILLED.search(case.claims.text):
        return ["area", "radar"]
    if claim.type == "scatter" and any(other.type == "bubble" for other in case.claims.types):
        return ["bubble"]
    return [claim.type, "bar"] if claim.type == "histogram" else [claim.type]


def _edges(bins: Bins | None, places: list[float]) -> list[float]:
    """Round edges of the stated width, across all of these places."""
    places = list(filter(math.isfinite, places))
    if not bins or not bins.width or not places:
        return []
    width, edge = bins
    first, last = (math.floor((end - edge) / width) for end in (min(places), max(places)))
    last += 1
    steps = range(first, last + 1) if 2 <= last - first <= _MOST_BINS else ()
    return [round(edge + step * width, 10) for step in steps]
