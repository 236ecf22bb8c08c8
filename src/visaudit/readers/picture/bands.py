"""A band around a line is its error."""

import math

from visaudit.chart import Series


def attach_band(band: Series, lines: list[Series]) -> bool:
    """Give the band to the line that runs inside it, if there is one."""
    lows = band.base or [0.0] * len(band.values)
    ends = dict(zip(band.at, zip(lows, band.tops, strict=True), strict=True))

    def holds(line: Series) -> bool:
        points = [(v, *ends[p]) for p, v in zip(line.at, line.values, strict=True) if p in ends]
        on_an_edge = all(math.isclose(v, low) or math.isclose(v, high) for v, low, high in points)
        inside = all(low - 1e-9 <= value <= high + 1e-9 for value, low, high in points)
        return len(points) == len(ends) and inside and not on_an_edge

    free = [s for s in lines if "below" not in s.extras and s.horizontal == band.horizontal]
    line = next(filter(holds, sorted(free, key=lambda s: s.color != band.color)), None)
    if line is None or (band.code_name and band.code_name != line.code_name):
        return False
    spans = [(v, *ends.get(p, (v, v))) for p, v in zip(line.at, line.values, strict=True)]
    line.extras["below"] = [value - low for value, low, _ in spans]
    line.extras["above"] = [high - value for value, _, high in spans]
    line.banded = True
    return True
