"""The data is drawn with other marks than the summary describes.

A type that the summary names must be on the chart, lying and stacked as it says. The marks to
blame are those that the summary has no word for.
"""

import re
from collections.abc import Iterator
from itertools import combinations

from visaudit.audit.case import Case
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.audit.marks import WAYS, Mark, implies, is_of_type, meets, oriented
from visaudit.chart.color_words import names_color
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.flaws import Category
from visaudit.chart.model import Kind, Series
from visaudit.evidence.summary.chart_types import TypeClaim

CATEGORY = Category.WRONG_CHART_TYPE

_XY = (Kind.LINE, Kind.STEP, Kind.AREA, Kind.SCATTER, Kind.BAR)
# Series that are often drawn in another way than the rest.
_APART = re.compile(
    r"total|average|mean|median|target|trend|fit|model|cumul|observ|measur|actual|forecast|limit"
    r"|threshold|capacity|budget|goal|net\b|overall|baseline|benchmark|demand|smooth|rolling|raw",
    re.IGNORECASE,
)
_FREE_FORM = (Kind.SHAPE, Kind.BAND, Kind.SEGMENT)


def find(case: Case) -> Iterator[Remark]:
    claims = [oriented(case, claim) for claim in case.claims.types]
    marks = [(panel, series) for panel, series in case.chart.all_series() if series.role == "data"]
    blamed: list[Series] = []
    met = False
    for claim in sorted((c for c in claims if c.firmness), key=lambda claim: -claim.firmness):
        drawn = [mark for mark in case.chart.all_series() if meets(claim, claims, mark)]
        culprits = (
            _misarranged(claim, drawn) or _odd_ones(case, claim, drawn) or _short(case, claim)
            if drawn
            else _without_guides(case, _culprits(claim, claims, marks))
        )
        met = met or bool(drawn)
        if culprits and not case.chart.unread and not any(s is culprits[0] for s in blamed):
            blamed += culprits
            yield _finding(case, claim, culprits)
    if met and not blamed:
        yield Verified(CATEGORY, "the type of chart is the summary's")
    elif not blamed:
        yield Doubt(CATEGORY, "no type of chart is stated to compare this one's with")


def _culprits(claim: TypeClaim, claims: list[TypeClaim], marks: list[Mark]) -> list[Series]:
    """The series that should have been of the claimed type."""
    rivals = [other for other in claims if other.firmness >= claim.firmness]
    free = [
        series
        for panel, series in marks
        if series.kind not in _FREE_FORM
        and not any(
            meets(other, claims, (panel, series)) for other in rivals if other.firmness == 2
        )
    ]
    others = [c for c in claims if c.firmness and c.type != claim.type and not implies(claim, c)]
    spoken_for = [s for p, s in marks if any(meets(c, claims, (p, s)) for c in others)]
    unspoken = [series for series in free if not any(series is other for other in spoken_for)]
    if claim.color:
        painted = [series for series in free if names_color(claim.color, series.color)]
        twins = [c for c in claims if c.color and c.type != claim.type]
        painted = [s for s in painted if not any(names_color(c.color, s.color) for c in twins)]
        if painted and len(unspoken) < len(marks):
            return painted
    return unspoken or (free if claim.firmness == 2 else [])


def _misarranged(claim: TypeClaim, drawn: list[Mark]) -> list[Series]:
    """The bars or areas, if none of them lie or stack as claimed."""
    data = [series for panel, series in drawn if series.role == "data" and not panel.polar]
    if claim.type not in ("bar", "area") or any(s.kind not in (Kind.BAR, Kind.AREA) for s in data):
        return []
    lying = {"horizontal" if series.horizontal else "vertical" for series in data}
    wanted = claim.modifiers & WAYS.keys()
    if wanted and not wanted & lying:
        return data
    together = any(a[0] is b[0] for a, b in combinations(drawn, 2))
    stacked = any(any(series.base) for series in data)
    opposed = len({value > 0 for series in data for value in series.values if value}) > 1
    arrangement = claim.modifiers & {"stacked", "grouped"}
    if together and arrangement == {"grouped"} and all(series.dodged is False for series in data):
        return data
    if together and not opposed and arrangement == {"grouped" if stacked else "stacked"}:
        return data
    return []


def _odd_ones(case: Case, claim: TypeClaim, drawn: list[Mark]) -> list[Series]:
    """Named series that stand among those of the stated type, in marks that no word allows for."""
    claims, (panel, peer) = case.claims.types, drawn[0]
    if claim.firmness < 2 or peer.kind not in _XY or not peer.name or panel.polar:
        return []
    others = [other for other in claims if other.type != claim.type and not implies(claim, other)]
    return [
        series
        for series in panel.series
        if series.role == "data"
        and series.kind in _XY
        and not is_of_type(claim, (panel, series))
        and (series.value_axis, series.named_by, series.dash)
        == (peer.value_axis, peer.named_by, "")
        and len(series.values) > 2
        and (
            (claim.type, series.kind, series.marker) != ("scatter", Kind.LINE, "")
            or _are_groups(case, series, peer)  # Then the line is no model of the points.
        )
        and not _APART.search(series.name)
        and series.name not in {other.name for _, other in drawn}
        and not any(is_of_type(other, (panel, series)) for other in others)
    ]


def _short(case: Case, claim: TypeClaim) -> list[Series]:
    """If "two lines" counts all that is drawn, those that are no lines and have no other word."""
    marks = list(case.chart.all_series())
    if claim.type != "line" or claim.count != len(marks):
        return []
    return [
        series
        for panel, series in marks
        if series.role == "data"
        and series.kind in _XY
        and len(series.values) > 2
        and not _APART.search(series.name)
        and not any(is_of_type(other, (panel, series)) for other in case.claims.types)
    ]


def _are_groups(case: Case, *pair: Series) -> bool:
    """Whether two series are different rows of the same column, as the table has them."""
    ties = [tie for ties in case.ties.values() for tie in ties.tied if tie.shown.is_main]
    own = [tie for one in pair for tie in ties if tie.shown.series[0] is one]
    plain = [tie for tie in own if not (tie.derivation.aggregate or tie.derivation.steps)]
    if len(plain) != 2:
        return False
    a, b = plain
    return a.derivation.columns == b.derivation.columns and set(a.rows).isdisjoint(b.rows)


def _without_guides(case: Case, culprits: list[Series]) -> list[Series]:
    """Beside the wrong marks, a fitted line is read as data. The summary's words tell it apart."""
    dashed = [claim for claim in case.claims.colors if "guide" in claim.parts]
    fitted = re.search(
        r"\b(?:trend|fit(?:ted)?|regression|diagonal|identity|target)\b", case.claims.text
    )

    def is_guide(series: Series) -> bool:
        # "The dashed green line is Rome" describes data, and "the dashed line" a guide.
        described = any(
            names_color(claim.word, series.color) and (fitted or not claim.firm) for claim in dashed
        )
        return series.kind is Kind.LINE and (described or bool(fitted and series.dash))

    return [series for series in culprits if not is_guide(series)] or culprits


def _finding(case: Case, claim: TypeClaim, culprits: list[Series]) -> Finding:
    first = culprits[0]
    drawn = [first.kind.replace("_", " ")]
    if first.kind is Kind.BAR:
        stacked = any(any(series.base) for series in culprits)
        drawn = ["horizontal"] * first.horizontal + ["stacked"] * stacked + drawn
    said = [*sorted(claim.modifiers), claim.type]
    return Finding(
        CATEGORY,
        f"the {claim.type} marks",
        f"the data is drawn as {_a_chart(drawn)}, but the summary describes {_a_chart(said)}",
        first.origin,
        (case.cite(claim.quote),),
        detail=(claim, culprits),
    )


def _a_chart(words: list[str]) -> str:
    return f"{'an' if words[0][0] in 'ao' else 'a'} {' '.join(words)} chart"


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.audit.redrawing import redrawings

    return redrawings(case, *finding.detail)


def intends(case: Case, finding: Finding, change: Difference) -> bool:
    """Much follows from a change of type, but other series keep theirs."""
    if change.aspect is Aspect.KIND and change.panel is not None and change.series is not None:
        series = case.chart.panels[change.panel].series[change.series]
        return any(series is culprit for culprit in finding.detail[1])
    if change.aspect is Aspect.ERRORS and (change.added or case.claims.errors):
        return change.added and bool(case.claims.errors)
    return change.aspect not in (Aspect.TITLE, Aspect.PANELS)
