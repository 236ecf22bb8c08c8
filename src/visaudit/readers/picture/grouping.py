"""Group marks into series by how they look, not by which call drew them."""

from collections.abc import Callable, Hashable

from visaudit.chart import Kind, LegendEntry, Series
from visaudit.chart.color import same_color

_MOST_GROUPS = 20
_SEPARATE_MARKS = (Kind.BAR, Kind.FUNNEL, Kind.SCATTER, Kind.SEGMENT, Kind.HISTOGRAM)


def _in_legend(series: Series, colors: set[str], entries: list[LegendEntry]) -> bool:
    swatches = {entry.color for entry in entries if entry.swatch != "line" or not series.base}
    if series.kind is not Kind.SCATTER:
        swatches -= {entry.color for entry in entries if entry.swatch == "line"}
    return bool(colors & swatches) or (
        not series.color_scale
        and len(colors) <= 12
        and any(same_color(color, swatch) for color in colors for swatch in swatches)
    )


def _colors_are_groups(series: Series, entries: list[LegendEntry]) -> bool:
    colors = set(series.colors)
    if series.color_scale:
        return colors <= {entry.color for entry in entries}
    if len(colors) > _MOST_GROUPS and 2 * len(entries) < len(colors):
        return False  # They are shades, of which a legend gives a few.
    if series.kind is Kind.SCATTER:
        return _in_legend(series, colors, entries) or 2 * len(colors) <= len(series.colors)
    named_itself = any(entry.text == series.code_name for entry in entries)
    return not named_itself and (
        _in_legend(series, colors, entries) or len(set(series.at)) < len(series.at)
    )


def _split(series: Series, entries: list[LegendEntry]) -> list[Series]:
    if not series.colors or series.kind not in _SEPARATE_MARKS:
        return [series]
    if not _colors_are_groups(series, entries):
        return [series]
    marks: dict[str, list[int]] = {}
    for index, color in enumerate(series.colors):
        marks.setdefault(color, []).append(index)
    parts = [series.subset(indexes) for indexes in marks.values()]
    for part in parts:
        part.color_scale, part.code_name = [], ""
        part.extras.pop("shade", None)
    return parts


def _join(drawn: list[Series], key: Callable[[Series], Hashable | None]) -> list[Series]:
    """Join series with the same key, unless the code names them apart or their bars collide."""
    groups: list[list[Series]] = []
    open_groups: dict[Hashable, list[tuple[list[Series], set[object], set[str]]]] = {}
    for series in drawn:
        if (look := key(series)) is None:
            groups.append([series])
            continue
        spots: set[object] = set(series.at) if series.kind is not Kind.SCATTER else set()
        names = {series.code_name} - {""}
        candidates = open_groups.setdefault((look, *_frame(series)), [])
        fitting = (c for c in candidates if not c[1] & spots and len(c[2] | names) <= 1)
        if (home := next(fitting, None)) is None:
            candidates.append(home := ([], set(), set()))
            groups.append(home[0])
        home[0].append(series)
        home[1].update(spots)
        home[2].update(names)
    return [group[0] if len(group) == 1 else Series.joined(group) for group in groups]


def _frame(series: Series) -> tuple[Hashable, ...]:
    style = series.marker, series.dash, series.hatch, tuple(series.color_scale)
    return series.kind, series.role, series.value_axis, series.position_axis, *style


def group_by_look(drawn: list[Series], entries: list[LegendEntry]) -> list[Series]:
    def look(series: Series) -> Hashable | None:
        if series.kind not in _SEPARATE_MARKS or series.colors:
            return None
        return series.color, round(series.opacity, 1)

    return _join([part for series in drawn for part in _split(series, entries)], look)


def join_unnamed(grouped: list[Series], entries: list[LegendEntry]) -> list[Series]:
    """Bars that stand one to a category are one series whatever their colours, unless named."""
    spots = [p for series in grouped if series.kind is Kind.BAR for p in series.at]
    bars_alone = len(set(spots)) == len(spots)

    def loose(series: Series) -> Hashable | None:
        alone = {Kind.BAR: bars_alone, Kind.FUNNEL: True, Kind.SCATTER: len(series.values) == 1}
        if not alone.get(series.kind) or series.code_name:
            return None
        return None if _in_legend(series, {series.color}, entries) else True

    return _join(grouped, loose)
