"""What bars and scatters have in common: stacks, error bars and labels."""

import re
from collections import defaultdict
from typing import Any

from visaudit.chart import Position, Series
from visaudit.readers.plotly.ruler import name_of
from visaudit.readers.plotly.spec import is_array, number
from visaudit.readers.plotly.trace import Trace


def normalize(layers: list[Series], norm: str) -> None:
    """Turn the values at each position into shares, if `norm` asks."""
    if norm:
        totals: dict[Position, float] = defaultdict(float)
        for series in layers:
            for at, value in zip(series.at, series.values, strict=True):
                totals[at] += value if value == value else 0
        whole = 100 if norm == "percent" else 1
        for series in layers:
            pairs = zip(series.at, series.values, strict=True)
            series.values = [whole * value / (totals[at] or 1) for at, value in pairs]


def stack(layers: list[Series], *, by_sign: bool = False) -> None:
    """Stand each series on those before it."""
    heights: dict[tuple[Position, bool], float] = defaultdict(float)
    for series in layers:
        series.base = []
        for at, value in zip(series.at, series.values, strict=True):
            series.base.append(heights[at, by_sign and value < 0])
            heights[at, by_sign and value < 0] += value if value == value else 0


def read_errors(trace: Trace, series: Series) -> None:
    along, across = ("error_x", "error_y") if series.horizontal else ("error_y", "error_x")
    count = len(series.values)
    for name, keys in ((along, ("below", "above")), (across, ("before", "after"))):
        error = trace.spec.part(name)
        listed = error.get("array") is not None
        roots = error.get("type") == "sqrt"
        if not error.get("visible", listed or roots or error.get("value") is not None):
            continue
        if roots:
            series.extras |= {key: [abs(value) ** 0.5 for value in series.values] for key in keys}
            continue
        plus, minus = ("array", "arrayminus") if listed else ("value", "valueminus")
        if error.get("symmetric", error.get(minus) is None):
            minus = plus
        shares = not listed and error.get("type", "percent") == "percent"
        for key, setting in zip(keys, (minus, plus), strict=True):
            lengths = [number(length) for length in error.each(setting, count, 0)]
            series.extras[key] = [
                0.0 if length != length else length * abs(value) / 100 if shares else length
                for length, value in zip(lengths, series.values, strict=True)
            ]


def fill_template(template: str, fields: dict[str, Any]) -> str:
    """A `texttemplate` filled in. Numbers keep their digits, as formats are not properties."""

    def fill(match: re.Match[str]) -> str:
        value = fields.get(match[1], "")
        if isinstance(value, float | int) and ("%" in (match[2] or "") or "percent" in match[1]):
            return f"{100 * value:.1f}%"
        return f"{value:.6g}" if isinstance(value, float) and abs(value) < 1e6 else name_of(value)

    return re.sub(r"%\{([\w.\[\]]+)([:|][^}]*)?\}", fill, template)


def _custom_fields(row: Any) -> dict[str, Any]:
    cells = enumerate(row) if is_array(row) else ()
    return {"customdata": row} | {f"customdata[{i}]": cell for i, cell in cells}


def read_labels(trace: Trace, series: Series, default: str = "%{text}") -> None:
    count = len(series.values)
    texts, templates = trace.spec.each("text", count, ""), trace.spec.each("texttemplate", count)
    if trace.spec.get("textposition") == "none" or not any(
        [*texts, *templates, default != "%{text}"]
    ):
        return
    across, along = "yx" if series.horizontal else "xy"
    custom = trace.spec.each("customdata", count, "")
    spots = trace.ruler(values=False).coordinates(series.at)
    for mark, (spot, top) in enumerate(zip(spots, series.tops, strict=False)):
        value, at = series.values[mark], series.at[mark]
        fields = {along: value, across: at, "value": value, "r": value, "label": at}
        fields["text"] = texts[mark] if texts[mark] is not None else ""
        if "customdata" in (templates[mark] or ""):
            fields |= _custom_fields(custom[mark])
        text = fill_template(templates[mark] or default, fields)
        trace.label(text, (top, spot) if series.horizontal else (spot, top))
