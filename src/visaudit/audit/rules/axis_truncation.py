"""An axis's limits cut off marks, the baseline of bars or areas, or the summary's range.

Limits that the summary states are taken as meant, and so is a cut that it owns up to. Lines and
points need no zero. This rule needs no evidence but the chart.
"""

import math
from collections.abc import Iterator

from visaudit.audit import shown
from visaudit.audit.case import Case
from visaudit.audit.finding import Doubt, Finding, Remark, Verified
from visaudit.audit.sides import sides
from visaudit.chart.compare import Aspect, Difference
from visaudit.chart.extent import Interval, covers, extent, span
from visaudit.chart.flaws import Category
from visaudit.chart.model import Axis, Panel
from visaudit.evidence.summary.ranges import RangeClaim

CATEGORY = Category.AXIS_TRUNCATION
# Sound limits also cut off a value that is wrong, or that is drawn in the wrong way.
_CAUSES = (Category.VALUE_PERTURBATION, Category.SWAPPED_SERIES, Category.WRONG_CHART_TYPE)


def find(case: Case) -> Iterator[Remark]:
    remarks: dict[object, Remark] = {}
    for panel in case.chart.panels:
        for key, axis in panel.axes.items():
            straight = key != "color" and not (panel.polar and key == "x")
            if axis.fixed and straight and (remark := _judge(case, panel, key)):
                # Panels that share their limits are one finding.
                shared = isinstance(remark, Finding) and (key, axis.limits, axis.limits_origin)
                remarks.setdefault(shared or remark, remark)
    yield from remarks.values() or [Verified(CATEGORY, "no limits are set")]


def _judge(case: Case, panel: Panel, key: str) -> Remark | None:
    axis, name = panel.axes[key], shown.axis_name(case.chart, panel, key)
    marks, whole = extent(panel, key, baseline=False), extent(panel, key)
    if marks is None or whole is None or axis.limits is None:
        return None
    stated = [claim for claim in case.claims.ranges if claim.side in sides(panel, key)]
    if any(_are(axis, claim) for claim in stated):
        return Verified(CATEGORY, f"{name} has the summary's range")
    fitting = [c for c in stated if c.high is not None and _holds((c.low, c.high), whole)]
    if not covers(axis, marks):
        if case.claims.cut_on_purpose or _shown_elsewhere(case, panel, key):
            return Doubt(CATEGORY, f"{name} cuts off marks, which seems to be meant")
        problem = f"its marks run from {_number(axis, marks[0])} to {_number(axis, marks[1])}"
    elif not covers(axis, whole):
        if case.claims.off_zero or case.claims.starts_at(axis.limits[0]):
            return Verified(CATEGORY, f"{name} leaves out zero, as the summary says")
        problem = "its marks stand on zero, so their lengths mislead"
    elif fitting := [c for c in fitting if _falls_short(case, panel, key, c)]:
        problem = f"the summary says {fitting[0].low:g} to {fitting[0].high:g}"
    else:
        return Verified(CATEGORY, f"{name} shows all of its marks")
    low, high = (_number(axis, limit) for limit in axis.limits)
    return Finding(
        CATEGORY,
        f"the limits of {name}",
        f"{name} runs from {low} to {high}, but {problem}",
        axis.limits_origin or shown.drawing(panel),
        tuple(case.cite(claim.quote) for claim in fitting[:1]),
        detail=(panel, key, [(claim.low, claim.high) for claim in fitting[:1]]),
        may_follow=_CAUSES if covers(axis, (whole[0], whole[0])) or whole[0] else _CAUSES[2:],
    )


def _are(axis: Axis, claim: RangeClaim) -> bool:
    """Whether the limits are the stated ones, give or take a margin."""
    assert axis.limits
    if claim.high is None:
        return False
    slack = 0.01 * (claim.high - claim.low)
    return abs(axis.limits[0] - claim.low) <= slack and abs(axis.limits[1] - claim.high) <= slack


def _holds(outer: Interval, inner: Interval) -> bool:
    """Whether a range shows the marks, without being so wide that it must be another axis's."""
    wide = outer[1] - outer[0] > 12 * (inner[1] - inner[0])
    return outer[0] <= inner[0] and inner[1] <= outer[1] and not wide


def _falls_short(case: Case, panel: Panel, key: str, claim: RangeClaim) -> bool:
    """Whether a range that is plainly this axis's is on no axis of its side."""
    wanted = claim.low, claim.high or claim.low
    rivals = [
        axis
        for other in case.chart.panels
        for name, axis in other.axes.items()
        if claim.side in sides(other, name)
    ]
    return claim.firm and not any(axis.limits is None or covers(axis, wanted) for axis in rivals)


def _shown_elsewhere(case: Case, panel: Panel, key: str) -> bool:
    """Whether another panel draws the same marks, as in a zoomed inset or a broken axis."""
    ours = [(series.at, series.values) for series in panel.series if series.role == "data"]
    return any(
        other is not panel
        and key in other.axes
        and other.axes[key].limits != panel.axes[key].limits
        and all(any((series.at, series.values) == own for series in other.series) for own in ours)
        for other in case.chart.panels
    )


def _number(axis: Axis, value: float) -> str:
    if axis.scale == "date":
        from datetime import date, timedelta

        return str(date(1970, 1, 1) + timedelta(days=value))
    return f"{value:,.6g}"


def _widened(axis: Axis, needed: Interval) -> Interval:
    """The limits, with each end that cuts moved out to a round number."""
    assert axis.limits
    (low, high), (least, most) = axis.limits, needed
    if axis.scale == "log":
        least, most = 10 ** math.floor(math.log10(least)), 10 ** math.ceil(math.log10(most))
    else:
        reach = span(axis, needed) or abs(most) or 1
        step = 10 ** math.floor(math.log10(reach / 2.5))
        bottom = math.floor((least - reach / 30) / step) * step
        top = math.ceil((most + reach / 30) / step) * step
        least, most = max(bottom, 0) if least >= 0 else bottom, min(top, 0) if most <= 0 else top
    low = low if low < needed[0] or low == 0 == needed[0] else least
    high = high if high > needed[1] else most
    return float(f"{low:.10g}"), float(f"{high:.10g}")


def repairs(case: Case, finding: Finding) -> Iterator[str]:
    from visaudit.edits import free_limits, set_limits

    panel, key, stated = finding.detail
    axis = panel.axes[key]
    sharing = [
        extent(other, key)
        for other in case.chart.panels
        if key in other.axes
        and (other.axes[key].limits, other.axes[key].limits_origin)
        == (axis.limits, axis.limits_origin)
    ]
    ends = [end for interval in sharing if interval for end in interval]
    for limits in stated:
        yield from set_limits(case.program, case.chart, panel, key, *limits)
    if axis.scale in ("date", "category"):
        yield from free_limits(case.program, axis)
    yield from set_limits(
        case.program, case.chart, panel, key, *_widened(axis, (min(ends), max(ends)))
    )
    yield from free_limits(case.program, axis)


def intends(case: Case, finding: Finding, change: Difference) -> bool:
    if change.aspect is Aspect.VALUES and change.panel is not None and change.series is not None:
        series = case.chart.panels[change.panel].series[change.series]
        # A guide line is as long as the view, and plotnine sums up only the rows within it.
        summed_up = bool(series.samples) or series.kind == "histogram"
        return series.role != "data" or (summed_up and case.chart.library == "plotnine")
    return change.aspect is Aspect.LIMITS
