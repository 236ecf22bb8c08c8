"""Several series differ in look, and nothing says which is which.

Ticks, direct labels, a panel's title or an axis of its own can each name a series in place of a
legend, and a summary may say that there is none.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from visaudit.audit.case import Case
from visaudit.audit.data.hearsay import as_colored
from visaudit.audit.data.naming import name_for
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.audit.shown import panel_name
from visaudit.chart.flaws import Category
from visaudit.chart.model import Kind, Panel, Series
from visaudit.evidence.ties import Label, Tie
from visaudit.evidence.ties.names import likeness

if TYPE_CHECKING:
    from visaudit.chart.compare import Difference

CATEGORY = Category.MISSING_LEGEND
_DECORATIONS = (Kind.BAND, Kind.SEGMENT, Kind.SHAPE, Kind.HEATMAP, Kind.CONTOUR)


def _look(series: Series) -> tuple[str, ...]:
    return series.color, series.marker, series.dash, series.hatch


def _sort(series: Series) -> tuple[Kind, str]:
    """Marks of another kind, or on another axis, can be told apart in words."""
    return Kind.LINE if series.kind is Kind.STEP else series.kind, series.value_axis


def _tie(case: Case, index: int, place: int) -> Tie | None:
    return next(filter(None, (ties.of(index, place) for ties in case.ties.values())), None)


def _are_placed(members: list[Series]) -> bool:
    """Whether the ticks name them: each stands over a category of its own."""
    spots = [set(series.at) for series in members]
    named = all(len(own) == 1 and isinstance(spot, str) and spot for own in spots for spot in own)
    return named and len(set.union(*spots)) == len({_look(series) for series in members})


def _nameless(case: Case, index: int) -> list[Series]:
    """The series that a reader has to tell apart and can't."""
    panel = case.chart.panels[index]
    data = [s for s in panel.series if s.role == "data" and s.kind not in _DECORATIONS]
    loose = [series for series in data if not series.name and not series.color_scale]
    if any(series.kind.is_part for series in loose):
        return loose if len(loose) > max(1, len(data) // 2) else []
    # A legend that the code prepared, or that the summary speaks of, was meant to be there.
    coded = {series.code_name for series in loose} - {""}
    meant = len(coded) > 1 or (case.claims.legend and not case.chart.legends)
    if meant and len(loose) > 1 and not _are_placed(loose):
        return loose
    # A line that isn't in the table is a model of those that are.
    tied = [s for place, s in enumerate(panel.series) if _tie(case, index, place)]
    loose = [series for series in loose if not tied or any(series is other for other in tied)]
    for sort in dict.fromkeys(map(_sort, loose)):
        rivals = [series for series in loose if _sort(series) == sort]
        if len({_look(series) for series in rivals}) > 1 and not _are_placed(rivals):
            return rivals
    return []


def _nameless_panels(case: Case) -> list[Series]:
    """Untitled panels of one series each, which only the code names."""
    panels = case.chart.panels
    data = [series for _, series in case.chart.all_series() if series.role == "data"]
    labels = {
        panel.axes[s.value_axis].label.text
        for panel, s in case.chart.all_series()
        if s.value_axis in panel.axes
    }
    names, looks = {s.code_name for s in data} - {""}, set(map(_look, data))
    bare = (
        not any(panel.title.text or panel.annotations for panel in panels)
        and not case.chart.annotations
    )
    unnamed = bare and len(labels - {""}) < 2 and not any(series.name for series in data)
    return data if unnamed and len(names) == len(looks) == len(data) == len(panels) > 1 else []


def _are_one_series(ties: list[Tie | None]) -> bool:
    """Whether they show the same column, and no group of rows tells them apart."""
    known = [tie for tie in ties if tie and not tie.shown.is_joined]
    hows = {(tie.derivation.key, tie.derivation.columns) for tie in known}
    groups = {tuple(tie.labels) for tie in known if len(tie.expected) > 1}
    return len(known) == len(ties) and len(hows) == 1 and len(groups) < 2


def _are_captioned(case: Case, index: int, nameless: list[Series]) -> bool:
    """Whether notes on the chart name them, or they are one series with some marks picked out."""
    panel = case.chart.panels[index]
    notes = [n.text for n in (*panel.annotations, *case.chart.annotations) if n.role != "value"]
    places = [
        place for place, s in enumerate(panel.series) if any(s is other for other in nameless)
    ]
    ties = [_tie(case, index, place) for place in places]
    labels = [{label.text for label in tie.labels} if tie else set() for tie in ties]
    if _are_one_series(ties) and not any(series.code_name for series in nameless):
        return True
    shared = set.intersection(*labels)
    names = [
        {series.code_name, *own - shared} - {""}
        for series, own in zip(nameless, labels, strict=True)
    ]
    noted = sum(any(likeness(name, note) > 0.7 for name in own for note in notes) for own in names)
    return noted == len(nameless)


def _remark_on(panel: Panel, place: str) -> Remark:
    data = (
        series
        for series in panel.series
        if series.role == "data" and series.kind not in _DECORATIONS
    )
    if left := [
        f"“{series.code_name}”"
        for series in data
        if series.code_name and not series.name and series.kind is not Kind.CANDLESTICK
    ]:
        return Doubt(CATEGORY, f"The legend{place} leaves out {', '.join(left[:3])}.")
    return Verified(CATEGORY, f"There is a legend{place}.")


def find(case: Case) -> Iterator[Remark]:
    chart = case.chart
    if case.claims.no_legend:
        return
    for index, panel in enumerate(chart.panels):
        served = any(legend.panel in (None, index) for legend in chart.legends)
        if served:
            yield _remark_on(panel, panel_name(chart, panel))
        elif (nameless := _nameless(case, index)) and not _are_captioned(case, index, nameless):
            place = panel_name(chart, panel)
            message = f"Nothing says which of the {len(nameless)} series{place} is which."
            citations = (case.cite(case.claims.legend),) if case.claims.legend else ()
            yield Finding(
                CATEGORY, "the legend", message, nameless[-1].origin, citations, detail=index
            )
            return
    if not chart.legends and (nameless := _nameless_panels(case)):
        message = f"Nothing says which of the {len(nameless)} panels shows which series."
        yield Finding(CATEGORY, "the legend", message, nameless[-1].origin, detail=0)


def _labels(case: Case, index: int) -> Iterator[list[Label]]:
    """What the table calls each series of a panel."""
    for place, series in enumerate(case.chart.panels[index].series):
        if series.role == "data" and (tie := _tie(case, index, place)):
            if not tie.shown.is_joined:
                yield tie.labels
                continue
            row = tie.rows[tie.marks == tie.shown.places.index(place)][:1]
            worded = [key for key in tie.frame.keys if key.numbers is None] or tie.frame.keys
            yield [Label(key.name, key.at(first)) for key in worded for first in row]


def _names(case: Case, index: int) -> list[str]:
    each = list(_labels(case, index))
    for label in each[0] if each else ():
        chosen = [other for labels in each for other in labels if other.key == label.key]
        if len(set(chosen)) == len(chosen) == len(each):
            return [
                name_for(case, own, [other.text for other in chosen if other != own])
                for own in chosen
            ]
    return []


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.edits.legends import add_legend, is_switched_off

    yield from dict.fromkeys(add_legend(case.program, case.chart))
    # Where the script has names of its own, the table's would hide that two are exchanged.
    drawn = [s for s in case.chart.panels[finding.detail].series if s.role == "data"]
    is_named = is_switched_off(case.program) or all(series.code_name for series in drawn)
    if not is_named and (names := _names(case, finding.detail)):
        yield from add_legend(case.program, case.chart, as_colored(case, names, drawn))


def intends(case: Case, finding: Finding, change: "Difference") -> bool:
    from visaudit.chart.compare import Aspect

    if re.fullmatch(r"trace \d+|_\w+", change.got):  # A library's stand-in for a name.
        return False
    return change.derived or change.aspect in (Aspect.LEGEND, Aspect.NAME)
