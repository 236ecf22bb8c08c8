"""Compare axes."""

from collections.abc import Iterator

from visaudit.chart.compare.check import Aspect, Check, check_text
from visaudit.chart.compare.pairing import PanelPair
from visaudit.chart.compare.positions import word
from visaudit.chart.extent import Interval, coordinates, covers, drawn, extent, span, view
from visaudit.chart.model import Axis, Kind, Panel
from visaudit.chart.properties import shown
from visaudit.chart.text import plain

LIMIT_SHARE = 0.05
WIDEST = 3
"""How many times the expected span the limits may be and still show the data."""


def _comparable(a: Axis, b: Axis) -> bool:
    """Whether their limits are in the same units."""
    return "category" not in (a.scale, b.scale) and (a.scale == "date") == (b.scale == "date")


def _is_fixed(panel: Panel, key: str) -> bool:
    """Whether the script chose the limits. Left alone, a colour bar spans just its data."""
    axis = panel.axes.get(key, Axis())
    if key == "color" and axis.limits and (marks := extent(panel, key)):
        room = LIMIT_SHARE * (marks[1] - marks[0])
        return any(abs(a - b) > room for a, b in zip(axis.limits, marks, strict=True))
    return axis.fixed


def _is_floating(pair: PanelPair, key: str) -> bool:
    """Whether the axis holds funnels' widths, which may be centred on any number."""
    panels = pair.expected, pair.got
    return all(any(s.kind is Kind.FUNNEL and s.value_axis == key for s in p.series) for p in panels)


def cuts_own_marks(pair: PanelPair, key: str) -> bool:
    """Whether the got limits hide some of the got marks, where the expected ones hide nothing."""
    a, b = pair.expected.axes[key], pair.got.axes.get(key)
    marks, own = extent(pair.expected, key), extent(pair.got, key)
    return bool(b and marks and own and covers(a, marks) and not covers(b, own))


def cuts_zero(pair: PanelPair, key: str) -> bool:
    """Whether the got axis has become a log scale, which can't reach the marks' zero."""
    a, b = pair.expected.axes[key], pair.got.axes.get(key)
    marks = extent(pair.expected, key)
    return bool(b and marks and a.scale != b.scale == "log" and marks[0] <= 0)


def shows_data(pair: PanelPair, key: str) -> bool:
    """Whether the got limits cover what the expected chart shows, without dwarfing it."""
    a, b = pair.expected.axes[key], pair.got.axes.get(key)
    window, marks = view(pair.expected, key), extent(pair.expected, key)
    if b is None or b.limits is None or window is None or marks is None:
        return True
    if not _is_fixed(pair.got, key) or not _comparable(a, b):
        return not cuts_own_marks(pair, key)
    needed = max(marks[0], window[0]), min(marks[1], window[1])
    if _is_floating(pair, key):
        needed = extent(pair.got, key) or needed
    return covers(b, needed) and span(a, b.limits) <= WIDEST * span(a, window) * (1 + 1e-9)


def _same_limits(pair: PanelPair, key: str, a: Axis, b: Axis) -> bool:
    fixed = _is_fixed(pair.expected, key)
    if (a.fixed and a.limits == b.limits) or not (fixed or _is_fixed(pair.got, key)):
        return True
    window = view(pair.got, key)
    if not (fixed and a.limits and window and _comparable(a, b)) or _is_floating(pair, key):
        return shows_data(pair, key)
    room = LIMIT_SHARE * span(a, a.limits)
    close = all(
        abs(drawn(a, x) - drawn(a, y)) <= room for x, y in zip(a.limits, window, strict=True)
    )
    return close and shows_data(pair, key)


def _range(axis: Axis, limits: Interval | None) -> str:
    if limits is None:
        return "automatic"
    ends = (shown(axis, limit) for limit in limits)
    return " to ".join(end if isinstance(end, str) else f"{end:.5g}" for end in ends)


def _scale(axis: Axis, with_direction: bool) -> str:
    scale = "linear" if axis.scale in ("category", "date") else axis.scale
    return f"{scale}, reversed" if axis.reversed and with_direction else scale


def _order(axis: Axis) -> list[str]:
    return axis.categories[:: -1 if axis.reversed else 1] if axis.labelled else []


def _same_order(a: Axis, b: Axis, polar: bool) -> bool:
    mine, theirs = ([word(name) for name in _order(axis)] for axis in (a, b))
    if b.scale in ("linear", "date") and not b.categories and b.labelled:
        return a.scale == "category"  # Its marks' positions say whether the numbers are the same.
    if not polar:
        return mine == theirs
    turns = [theirs[i:] + theirs[:i] for i in range(len(theirs))]
    return mine in turns or mine[::-1] in turns


def _runs_alike(pair: PanelPair, key: str, a: Axis, b: Axis) -> bool:
    """Where one chart has as categories what the other has as numbers or dates, whether the marks
    come in the same order."""
    if (a.scale == "category") == (b.scale == "category"):
        return True
    for match in pair.matches.values():
        if match.expected.position_axis == key == match.got.position_axis:
            x, y = coordinates(a, match.expected.at), coordinates(b, match.got.at)
            places = [place for _, place in sorted((x[i], y[j]) for i, j in match.pairs)]
            if places != sorted(places, reverse=a.reversed != b.reversed):
                return False
    return True


def _verdicts(pair: PanelPair, key: str, a: Axis) -> Iterator[tuple[Aspect, bool, str, str, bool]]:
    """Each aspect, whether it holds, both sides, and whether it follows from the marks."""
    b = pair.got.axes.get(key, Axis(labelled=False))
    directed = not a.categories and not b.categories and not pair.expected.polar
    bar_lost = key == "color" and key not in pair.got.axes
    wanted, found = _scale(a, directed), "" if bar_lost else _scale(b, directed)
    if not pair.expected.polar and not _runs_alike(pair, key, a, b):
        found += ", in another order"
    yield Aspect.AXIS_SCALE, wanted == found, wanted, found, wanted == "linear"
    wanted, found = _range(a, a.limits), _range(b, b.limits)
    yield Aspect.LIMITS, _same_limits(pair, key, a, b), wanted, found, not a.fixed
    if _order(a):
        wanted, found = (" | ".join(map(plain, _order(axis))) for axis in (a, b))
        yield Aspect.CATEGORIES, _same_order(a, b, pair.expected.polar), wanted, found, False


def check_axes(pair: PanelPair) -> Iterator[Check]:
    for key in dict.fromkeys([*pair.expected.axes, *pair.got.axes]):
        a, b = pair.expected.axes.get(key), pair.got.axes.get(key)
        name = pair.prefix + ("colour bar" if key == "color" else f"{key} axis")
        wanted, found = (axis.label.text if axis else "" for axis in (a, b))
        yield from check_text(
            Aspect.AXIS_LABEL, f"{name} label", wanted, found, panel=pair.index, axis=key
        )
        if key == "color" and not a and not found:
            yield Check(Aspect.LEGEND, name, False, got="a scale", panel=pair.index, added=True)
        for aspect, holds, wanted, found, derived in _verdicts(pair, key, a) if a else ():
            where = f"{name} {aspect.removeprefix('axis ')}"
            yield Check(aspect, where, holds, wanted, found, pair.index, axis=key, derived=derived)
