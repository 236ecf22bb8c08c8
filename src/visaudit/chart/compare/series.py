"""Compare paired series."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from visaudit.chart.color import same_color, same_scale
from visaudit.chart.compare.check import Aspect, Check
from visaudit.chart.compare.marks import MarkMatch
from visaudit.chart.compare.pairing import PanelPair
from visaudit.chart.compare.paths import PATH_SHARE
from visaudit.chart.compare.sizes import out_of_scale, same_sizes
from visaudit.chart.compare.stacks import adrift, is_stacked
from visaudit.chart.compare.tolerance import Tolerance
from visaudit.chart.model import Kind, Panel, Series
from visaudit.chart.text import plain, same_text

_ERRORS = ("below", "above", "before", "after")

Verdict = tuple[Aspect, bool, str, str]


def kind_of(panel: Panel, series: Series) -> str:
    words = [
        "polar" * panel.polar or panel.projection,
        "stacked" * bool(is_stacked(panel, series)),
        "overlaid" * (series.dodged is False),
        "stepped" * (series.kind is Kind.AREA and bool(series.riser)),
        "horizontal" * (series.horizontal and not series.kind.is_part),
        series.kind.replace("_", " "),
        f"on {series.value_axis}" * series.value_axis[-1].isdigit(),
    ]
    return " ".join(filter(None, words))


def _forms(series: Series) -> set[str]:
    """What its marks may be called."""
    if series.kind is Kind.AREA and series.riser:
        return {"stepped area"}
    if "filled" in series.details:
        return {Kind.STEP, "stepped area"}
    # Bars of a histogram's width are a histogram, and bar width isn't a property.
    return {Kind.BAR if series.kind is Kind.HISTOGRAM else series.kind}


def _same_kind(match: MarkMatch) -> bool:
    a, b = match.expected, match.got
    if not _forms(a) & _forms(b):
        return False
    stacked = {is_stacked(match.panel, a), is_stacked(match.got_panel, b)} - {None}
    frames = {
        (p.polar, p.projection, s.value_axis) for p, s in ((match.panel, a), (match.got_panel, b))
    }
    regrouped = {a.dodged, b.dodged} == {True, False}
    return a.kind.is_part or (len(stacked) < 2 and len(frames) == 1 and not regrouped)


def _errors(series: Series) -> str:
    found = [key for key in _ERRORS if any(series.extras.get(key, []))]
    return "a band " * series.banded + "; ".join(
        f"{key} {', '.join(f'{n:.3g}' for n in series.extras[key][:4])}" for key in found
    )


def _same_errors(match: MarkMatch) -> bool:
    series, tolerance = match.expected, Tolerance(max(PATH_SHARE, match.tolerance.axis_share))
    for key in _ERRORS:
        a, b = match.columns(key)
        axis = series.value_axis if key in _ERRORS[:2] else series.position_axis
        room = tolerance.share(match.panel, axis, [series.values[i] for i, _ in match.pairs])
        if a.any() != b.any() or np.any(np.abs(a - b) > room):
            return False
    return series.banded == match.got.banded


def color_pairs(match: MarkMatch) -> set[tuple[str, str]]:
    """Each colour of the expected marks, with each colour that stands in its place."""
    a, b = match.expected, match.got
    if not (a.colors or b.colors) or not match.pairs:
        return {(a.color, b.color)}
    return {(a.color_at(i), b.color_at(j)) for i, j in match.pairs}


def _same_colors(match: MarkMatch) -> bool:
    a, b = match.expected, match.got
    if a.color_scale and (b.color_scale or not a.color):
        return same_scale(a.color_scale, b.color_scale)
    return all(same_color(*pair) for pair in color_pairs(match))


def _colors(series: Series) -> str:
    return ", ".join(series.color_scale or list(dict.fromkeys(series.colors))[:8] or [series.color])


def style_of(series: Series) -> str:
    details = sorted(series.details) + ["filled"] * (_forms(series) == {"stepped area"})
    return " ".join(filter(None, [series.dash, series.marker, series.hatch, *details]))


def _style_verdict(match: MarkMatch) -> Verdict:
    a, b = match.expected, match.got
    risers_agree = len({a.riser, b.riser} - {""}) < 2 or match.same_stairs
    wanted, found = (f"{style_of(s)} {s.riser * bool(a.riser)}".strip() for s in (a, b))
    return Aspect.STYLE, style_of(a) == style_of(b) and risers_agree, wanted, found


def _verdicts(match: MarkMatch, in_scale: bool) -> Iterator[Verdict]:
    a, b = match.expected, match.got
    if a.name:
        wanted, found = (" / ".join(filter(None, [plain(s.parent), plain(s.name)])) for s in (a, b))
        same_parent = not (a.parent and b.parent) or same_text(a.parent, b.parent)
        yield Aspect.NAME, same_text(a.name, b.name) and same_parent, wanted, found
    yield Aspect.KIND, _same_kind(match), kind_of(match.panel, a), kind_of(match.got_panel, b)
    yield Aspect.VALUES, not match.wrong, *match.describe()
    if _errors(a) or _errors(b):
        yield Aspect.ERRORS, _same_errors(match), _errors(a), _errors(b)
    if keys := [key for key in ("size", "shade", "z", "u", "v", "w") if key in a.extras]:
        wanted, found = (
            ", ".join(f"{n:.3g}" for n in s.extras.get(keys[0], [])[:6]) for s in (a, b)
        )
        yield Aspect.SIZES, in_scale and all(same_sizes(match, key) for key in keys), wanted, found
    elif len(set(b.extras.get("size", []))) > 1:
        yield Aspect.SIZES, False, "", "bubbles"
    yield Aspect.COLOR, _same_colors(match), _colors(a), _colors(b)
    if style_of(a) or style_of(b) or a.riser:
        yield _style_verdict(match)


def _titles(panel: Panel) -> list[str]:
    names = [plain(series.name) for series in panel.series]
    counts = Counter(names)
    return [
        f'series "{name}"' if name and counts[name] == 1 else f"series {number}"
        for number, name in enumerate(names, 1)
    ]


def _check_stacks(pair: PanelPair) -> Iterator[Check]:
    """Offsets follow from the values below them, so one that doesn't is a fault of its own."""
    layers = [series for series in pair.expected.series if series.base]
    if not any(is_stacked(pair.expected, series) for series in layers):
        return
    if any(adrift(pair.expected, series) for series in layers):
        return
    loose = [plain(s.name) or "a layer" for s in pair.got.series if adrift(pair.got, s)]
    found = f"a gap or overlap under {', '.join(loose)}" if loose else ""
    where, wanted = f"{pair.prefix}stack offsets", "each layer on the last"
    yield Check(Aspect.OFFSETS, where, not loose, wanted, found, pair.index, derived=True)


def check_series(pair: PanelPair) -> Iterator[Check]:
    panel, misfits = pair.expected, out_of_scale(pair.matches)
    for index, (series, title) in enumerate(zip(panel.series, _titles(panel), strict=True)):
        match = pair.matches.get(index)
        itself = MarkMatch(series, series, panel, panel, pair.tolerance)
        for aspect, holds, expected, got in _verdicts(match or itself, index not in misfits):
            yield Check(
                aspect if match else Aspect.SERIES,
                f"{pair.prefix}{title} {aspect}",
                holds and bool(match),
                expected or ("" if match else "its marks"),
                got if match else "",
                pair.index,
                index,
                part=aspect,
                added=aspect in (Aspect.ERRORS, Aspect.SIZES, Aspect.STYLE) and not expected,
            )
    yield from _check_stacks(pair)
    for series in pair.extra:
        what = f"{kind_of(pair.got, series)} {plain(series.name)}".strip()
        yield Check(Aspect.SERIES, f"{pair.prefix}series", False, "", what, pair.index, added=True)
