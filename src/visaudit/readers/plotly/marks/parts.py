"""Parts of a whole: the slices of pies and the tiles of treemaps."""

from collections import defaultdict
from itertools import cycle
from typing import Any

from visaudit.chart import Annotation, Kind, Series
from visaudit.readers.picture import Label
from visaudit.readers.plotly import style
from visaudit.readers.plotly.marks.details import fill_template
from visaudit.readers.plotly.ruler import name_of
from visaudit.readers.plotly.spec import number
from visaudit.readers.plotly.trace import Trace


def _palette(trace: Trace) -> Any:
    own = trace.layout.get(f"{trace.type}colorway")
    return cycle(own or trace.layout.get("colorway", style.PLAIN_COLORS))


def _add_part(trace: Trace, series: Series, css: str, share: float, text: Any, info: str) -> None:
    """Add a part with what is printed on it, which `textinfo` or `texttemplate` chooses."""
    series = trace.add(series, [css])
    if not series.values or trace.spec.get("textposition") == "none":
        return
    template = trace.spec.get("texttemplate")
    if not isinstance(template, str):
        flags = trace.spec.get("textinfo", info).split("+")
        template = "<br>".join(f"%{{{flag.split()[0]}}}" for flag in flags if flag != "none")
    if "%{label}" in template:
        series.name, series.named_by = series.code_name, "label"
    fields = {"value": series.values[0], "text": text or "", "label": series.code_name}
    fields |= dict.fromkeys(("percent", "percentRoot", "percentEntry", "percentParent"), share)
    for line in fill_template(template, fields).split("<br>"):
        if line.strip():
            trace.labels.append(Label(Annotation(line, origin=trace.origin), part=series))


def read_slices(traces: list[Trace]) -> None:
    for trace in traces:
        names, amounts = trace.spec.array("labels"), trace.spec.array("values")
        count = min(
            len(column) for column in (names, amounts, names or amounts or []) if column is not None
        )
        names = [name_of(name) for name in (names or range(count))][:count]
        totals: dict[str, float] = defaultdict(float)
        for name, amount in zip(names, map(number, amounts or [1] * count), strict=False):
            totals[name] += amount if amount > 0 else 0
        hidden = trace.layout.array("hiddenlabels") or []
        totals = {name: total for name, total in totals.items() if total and name not in hidden}
        colors, texts, hatches = (
            dict(zip(names[::-1], trace.spec.each(path, count)[::-1], strict=True))
            for path in ("marker.colors", "text", "marker.pattern.shape")
        )
        kind = Kind.DONUT if trace.spec.get("hole") else Kind.PIE
        kind = Kind.FUNNEL_AREA if trace.type == "funnelarea" else kind
        by_size = trace.type == "pie" and trace.spec.get("sort", True)
        palette = trace.shared.setdefault("palette", _palette(trace))
        for name in sorted(totals, key=lambda name: -totals[name]) if by_size else totals:
            # A label keeps its colour from one pie of a figure to the next.
            css = colors[name] or trace.shared.get(("slice", name)) or next(palette)
            trace.shared.setdefault(("slice", name), css)
            series = trace.start(
                kind, [""], [totals[name]], code_name=name, hatch=hatches[name] or ""
            )
            share = totals[name] / sum(totals.values())
            _add_part(trace, series, css, share, texts[name], "text+percent")
        if kind is Kind.DONUT and (title := trace.spec.get("title.text")):
            trace.labels.append(Label(Annotation(title, origin=trace.origin)))


def read_tiles(traces: list[Trace]) -> None:
    """Only leaves are marks: a branch's size follows from them, and its name is their `parent`."""
    for trace in traces:
        names = [name_of(name) for name in trace.spec.array("labels") or []]
        count = len(names)
        ids = [name_of(key) for key in trace.spec.array("ids") or names]
        parents = [name_of(key or "") for key in trace.spec.each("parents", count, "")]
        amounts = [number(amount) for amount in trace.spec.each("values", count, 1)]
        row_of = {key: row for row, key in enumerate(ids)}
        colors = _tile_colors(trace, [row_of.get(parent) for parent in parents], amounts)
        branches = set(parents)
        leaves = [row for row in range(count) if ids[row] not in branches and amounts[row] > 0]
        texts, shades = trace.spec.each("text", count), trace.spec.each("marker.colors", count)
        whole = sum(amounts[leaf] for leaf in leaves)
        for row in leaves:
            series = trace.start(Kind(trace.type), [""], [amounts[row]], code_name=names[row])
            series.parent = names[row_of[parents[row]]] if parents[row] in row_of else parents[row]
            if trace.scale:
                series.color_scale = trace.scale.ends
                series.extras["shade"] = [number(shades[row])]
            _add_part(trace, series, colors[row], amounts[row] / whole, texts[row], "label+text")


def _tile_colors(trace: Trace, parents: list[int | None], amounts: list[float]) -> list[str]:
    given = trace.spec.each("marker.colors", len(parents))
    if any(isinstance(shade, int | float) for shade in given):
        shades = [number(shade) for shade in given]
        return trace.scale_of(trace.spec.part("marker"), shades).of(shades)
    # The top branches take the palette's colours by size, and pass them down.
    roots = [row for row, parent in enumerate(parents) if parent is None]
    tops = roots if len(roots) > 1 else [r for r, p in enumerate(parents) if p in roots] or roots

    def size(row: int) -> float:
        if trace.spec.get("branchvalues") == "total":
            return amounts[row]
        return amounts[row] + sum(size(r) for r, parent in enumerate(parents) if parent == row)

    own = dict(zip(sorted(tops, key=size, reverse=True), _palette(trace), strict=False))

    def color(row: int | None, depth: int = 0) -> str:
        if row is None or depth > len(parents):
            return "lightgrey"
        return str(given[row] or own.get(row) or color(parents[row], depth + 1))

    return [color(row) for row in range(len(parents))]
