"""Where the freedom that a flaw gives its repair ends."""

from collections.abc import Iterator
from dataclasses import replace

from visaudit.benchmark.scoring import colors
from visaudit.benchmark.scoring.evidence import Evidence
from visaudit.benchmark.scoring.fairness import Judge, listed
from visaudit.chart import Kind
from visaudit.chart.color import same_color
from visaudit.chart.compare import Aspect, Check, Comparison
from visaudit.chart.compare.marks import MarkMatch
from visaudit.chart.compare.series import style_of
from visaudit.chart.compare.stacks import is_stacked, level

_LINES = (Kind.LINE, Kind.STEP)


def _match(check: Check, comparison: Comparison) -> MarkMatch:
    return comparison.panels[check.panel or 0].matches[check.series or 0]


def _misplaced(evidence: Evidence, check: Check, match: MarkMatch) -> Check | None:
    """A layer may stand anywhere in its stack, unless the summary says where."""
    if match.expected.horizontal or not is_stacked(match.panel, match.expected):
        return None
    wanted, found = level(match.panel, match.expected), level(match.got_panel, match.got)
    if wanted == found:
        return None
    highest = max(level(match.panel, series) for series in match.panel.series)
    place = "bottom" if not wanted else "top" if wanted == highest else "middle"
    if not evidence.states_place(match.expected.name, place):
        return None
    return replace(check, expected=f"layer {wanted + 1} of the stack", got=f"layer {found + 1}")


def _unstyled(evidence: Evidence, check: Check, match: MarkMatch) -> Check | None:
    """Words such as "with markers" ask for a style without saying just which."""
    a, b = match.expected, match.got
    lines = [s for s in match.panel.series if s.role == "data" and s.kind in _LINES]
    unmarked = a.kind in _LINES and a.marker and not b.marker
    lost = [
        ("markers", unmarked, r"\bmarkers?\b", "" if all(s.marker for s in lines) else a.name),
        ("a solid line", a.kind in _LINES and b.dash and not a.dash, r"\bsolid\b", a.name),
        ("hatching", a.hatch and not b.hatch, r"hatch(ed|ing)|striped", a.name),
    ]
    for wanted, is_lost, pattern, name in lost:
        if is_lost and evidence.says_of(name, pattern):
            return replace(check, expected=wanted, got=style_of(b) or "none")
    return None


def against_summary(judge: Judge, check: Check, comparison: Comparison) -> Check | None:
    """What the summary says of a series that is back, or has its type back, and isn't so."""
    if check.aspect is not Aspect.KIND:
        return None
    match = _match(check, comparison)
    return _misplaced(judge.evidence, check, match) or _unstyled(judge.evidence, check, match)


def _is_restyled(judge: Judge, check: Check, match: MarkMatch) -> bool:
    """Undoing a swap may exchange looks, but gives no cause for one that no series had."""
    if not judge.is_swapped(check) or judge.changed(check, check.aspect, Aspect.KIND):
        return False
    if check.aspect is Aspect.STYLE:
        return style_of(match.got) not in map(style_of, match.panel.series)
    known = any(same_color(match.got.color, series.color) for series in match.panel.series)
    return not known and not colors.is_stated(judge.evidence, match.expected)


def _is_reordered(judge: Judge, check: Check) -> bool:
    """A lost category may come back anywhere, but the others keep an order that they had."""
    shown = listed(judge.changes[check.where].got)
    wanted, found = (
        [n for n in listed(side) if n in shown] for side in (check.expected, check.got)
    )
    return sorted(wanted) == sorted(shown) and found not in (wanted, shown)


def overreach(judge: Judge, comparison: Comparison) -> Iterator[Check]:
    """The damage that passes for a repair's freedom, one property at a time."""
    rearranged = any(cause.aspect is not Aspect.VALUES for cause in judge.causes)
    for check in comparison.checks:
        if check.holds:
            if check.aspect is Aspect.KIND and not rearranged:
                yield from filter(
                    None, [_misplaced(judge.evidence, check, _match(check, comparison))]
                )
        elif check.aspect in (Aspect.COLOR, Aspect.STYLE):
            if _is_restyled(judge, check, _match(check, comparison)) and judge.holds(
                check, comparison
            ):
                yield check
        elif check.aspect is Aspect.CATEGORIES and check.where in judge.changes:
            polar = comparison.panels[check.panel or 0].expected.polar
            if not polar and judge.holds(check, comparison) and _is_reordered(judge, check):
                yield check
