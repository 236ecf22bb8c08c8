"""What the two rules about swaps share."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from visaudit.audit.case import Case
from visaudit.audit.data import citing
from visaudit.audit.data.exchanges import Exchange, exchanges, is_misnamed, is_named
from visaudit.audit.data.slips import slips
from visaudit.audit.data.transposing import Transposal
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.chart.flaws import Category
from visaudit.chart.model import Origin
from visaudit.chart.text import plain
from visaudit.evidence.ties.shown import name_of

if TYPE_CHECKING:
    from visaudit.chart.compare import Difference


def _legend_origin(case: Case) -> Origin:
    return tuple(span for legend in case.chart.legends for span in legend.origin)


def _on_names(case: Case, category: Category, swapped: set[int]) -> Iterator[Remark]:
    """`swapped` are the ids of the series that are known to be."""
    named = [tie for _, tie in citing.all_ties(case) if tie.shown.is_main and tie.shown.name]
    misnamed = list(filter(is_misnamed, named))
    opaque = (tie for tie in named if not is_named(tie) and tie not in misnamed)
    unsure = dict.fromkeys(f"“{plain(tie.shown.name)}”" for tie in opaque)
    if (count := sum(map(is_named, named))) > 1 and not swapped:
        yield Verified(category, f"{count} series show what the table has under their names.")
    if category is Category.SWAPPED_LEGEND and len(unsure) > 1:
        names = ", ".join(list(unsure)[:4])
        yield Doubt(category, f"The table has other names for {names}, so they could be exchanged.")
    for tie in (tie for tie in misnamed if id(tie.shown.series[0]) not in swapped):
        yield Doubt(category, f"“{plain(tie.shown.name)}” shows {tie.derivation}.")


def remarks(case: Case, category: Category, what: str) -> Iterator[Remark]:
    """`what` ends the message of a finding in this category."""
    by_subject: dict[str, list[Exchange]] = {}
    slipped = {id(series) for slip in slips(case) for series, _ in slip.pairs}
    for exchange in (one for one in exchanges(case) if slipped.isdisjoint(map(id, one.series))):
        first, second = sorted(map(plain, exchange.names))
        by_subject.setdefault(f"“{first}” and “{second}”", []).append(exchange)
    for subject, alike in by_subject.items():
        # One mistake shows in every panel that has the two.
        exchange = replace(alike[0], involved=tuple(s for one in alike for s in one.involved))
        if exchange.category is category:
            message = f"{subject} show each other's numbers: {what}."
            origin = exchange.series[0].origin or _legend_origin(case)
            yield Finding(category, subject, message, origin, (exchange.citation,), detail=exchange)
        else:
            # So that a repair can't pass by turning one kind of swap into the other.
            yield Doubt(category, f"{subject} are exchanged, either by name or by value.")
    pairs = (one for alike in by_subject.values() for one in alike)
    swapped = {id(series) for one in pairs for series in one.series}
    yield from _on_names(case, category, swapped)


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.edits.unswapping import unswap
    from visaudit.edits.unswapping_calls import transpose

    if isinstance(finding.detail, Transposal):
        return transpose(case.program, finding.origin)
    found: Exchange = finding.detail
    names_first, legend = finding.category is Category.SWAPPED_LEGEND, _legend_origin(case)
    home = next(panel for panel, one in case.chart.all_series() if one is found.series[0])
    apart = not any(one is found.series[1] for one in home.series)
    drawn = [one for panel, one in case.chart.all_series() if apart or panel is home]
    peers = [one for one in drawn if one.role == "data"]
    return unswap(
        case.program,
        found.series,
        peers,
        found.names,
        found.labels,
        legend,
        names_first,
        found.is_whole,
    )


def intends(case: Case, finding: Finding, change: "Difference") -> bool:
    from visaudit.audit.data.changes import follows_values, series_of, without_numbers
    from visaudit.chart.compare import Aspect

    series = series_of(case, change)
    is_data = series is not None and series.role == "data"
    if change.aspect is Aspect.SERIES and (change.added or is_data):
        return False
    involved = finding.detail.involved
    if change.aspect is Aspect.KIND and "stacked" in change.expected:
        return "stacked" in change.got and follows_values(case, change)
    if change.aspect in (Aspect.PANELS, Aspect.AXIS_LABEL):
        # Panels are paired by their values, so two that exchange them seem to change places.
        homes = {id(p) for p, s in case.chart.all_series() if any(s is one for one in involved)}
        return change.derived or len(homes) > 1
    if any(series is other for other in involved):
        if change.aspect is Aspect.COLOR and getattr(finding.detail, "keeps_colors", False):
            return False
        names = {without_numbers(plain(name_of(one))) for one in involved}
        return change.aspect is not Aspect.NAME or without_numbers(change.got) in names
    if is_data and change.aspect in (Aspect.COLOR, Aspect.VALUES):
        return False
    return change.aspect is Aspect.LEGEND or follows_values(case, change)
