"""Cut a panel's marks into series the way that another panel does, so that they can be paired.

The same numbers are one series as bars and many as slices, and bars of several colours are
several series only while a legend names them.
"""

from msgspec.structs import replace

from visaudit.chart.model import Kind, Panel, Series
from visaudit.chart.text import same_text

Piece = tuple[Series, list[int]]
"""A series, and the indexes in its panel of those that it came from."""

_SEPARATE = (Kind.BAR, Kind.SCATTER, Kind.FUNNEL)


def _as_parts(series: Series) -> list[Series]:
    parts = [series.subset([mark]) for mark in range(len(series.values))]
    return [replace(p, name=p.at[0] if isinstance(p.at[0], str) else "") for p in parts]


def _by_color(series: Series) -> list[Series]:
    marks: dict[str, list[int]] = {}
    for mark, color in enumerate(series.colors):
        marks.setdefault(color, []).append(mark)
    return [series.subset(indexes) for indexes in marks.values()]


def _rescaled(wanted: list[Series], parts: list[Series]) -> list[Series]:
    """A pie shows only shares, so its amounts take whichever unit fits the most slices."""
    amounts = [series.values[0] for series in wanted]
    factors = [1.0, sum(amounts) / (sum(part.values[0] for part in parts) or 1)]
    factors += [
        series.values[0] / part.values[0]
        for series in wanted[:8]
        for part in parts
        if part.values[0] and (part.color == series.color or same_text(part.name, series.name))
    ]

    def fitting(factor: float) -> int:
        return sum(any(abs(factor * p.values[0] - a) <= 0.02 * a for a in amounts) for p in parts)

    fits = {factor: fitting(factor) for factor in dict.fromkeys(factors)}
    # Any one slice can be made to fit, so that alone is no reason to rescale.
    best = max(fits, key=lambda factor: fits[factor] if fits[factor] > 1 else 0)
    return [replace(part, values=[best * part.values[0]]) for part in parts]


def regroup(expected: Panel, got: Panel) -> list[Piece]:
    wanted = [series for series in expected.series if series.role == "data"]
    data = [(series, [i]) for i, series in enumerate(got.series) if series.role == "data"]
    rest = [(series, [i]) for i, series in enumerate(got.series) if series.role != "data"]
    if not wanted or not data:
        return data + rest
    if all(series.kind.is_part for series in wanted):
        if len(data) == 1 and len(data[0][0].values) > 1:
            data = [(part, data[0][1]) for part in _as_parts(data[0][0])]
        if all(series.kind.is_part for series, _ in data):
            parts = _rescaled(wanted, [series for series, _ in data])
            data = [(part, sources) for part, (_, sources) in zip(parts, data, strict=True)]
    elif len(wanted) == 1 and all(series.kind.is_part for series, _ in data):
        whole = Series.joined([replace(series, at=[series.name]) for series, _ in data])
        data = [(replace(whole, name=""), [sources[0] for _, sources in data])]
    else:
        retyped = not {series.kind for series in wanted} & {series.kind for series, _ in data}
        for kind in _SEPARATE:
            data = _match_count([s for s in wanted if retyped or s.kind is kind], data, kind)
    return data + rest


def _match_count(wanted: list[Series], data: list[Piece], kind: Kind) -> list[Piece]:
    mine = [piece for piece in data if piece[0].kind is kind]
    others = [piece for piece in data if piece[0].kind is not kind]
    if len(mine) < len(wanted) and not any(series.colors for series in wanted):
        cut = [
            (part, sources) for series, sources in mine for part in _by_color(series) or [series]
        ]
        return cut + others if len(cut) <= len(wanted) + 1 else data
    spots = [spot for series, _ in mine for spot in series.at]
    if len(wanted) == 1 < len(mine) and len(set(spots)) == len(spots) <= len(wanted[0].at):
        whole = Series.joined([series for series, _ in mine])
        return [(replace(whole, name=""), [sources[0] for _, sources in mine]), *others]
    return data
