"""Flows, parallel coordinates, gauges and tables."""

from collections import Counter
from itertools import pairwise
from typing import Any

from visaudit.chart import Annotation, Kind, Position
from visaudit.readers.picture import Label
from visaudit.readers.plotly.ruler import name_of
from visaudit.readers.plotly.spec import Spec, is_array, number
from visaudit.readers.plotly.trace import Trace


def dimensions(trace: Trace) -> list[tuple[str, list[Any]]]:
    """The label and the values of each that is shown."""
    given = (Spec(settings) for settings in trace.spec.get("dimensions", []))
    columns = [(d.get("label", ""), d.array("values")) for d in given if d.get("visible", True)]
    return [(label, values) for label, values in columns if values]


def _note(trace: Trace, words: Any) -> None:
    if words is not None and (text := name_of(words)).strip():
        trace.labels.append(Label(Annotation(text, origin=trace.origin)))


def read_sankeys(traces: list[Trace]) -> None:
    for trace in traces:
        names = dict(enumerate(trace.spec.array("node.label") or []))
        columns = (trace.spec.array(f"link.{key}") or [] for key in ("source", "target", "value"))
        links = list(zip(*columns, strict=False))
        at: list[Position] = [f"{names.get(a, a)} → {names.get(b, b)}" for a, b, _ in links]
        series = trace.start(Kind.FLOW, at, [number(link[2]) for link in links], horizontal=False)
        trace.add(series, trace.spec.each("link.color", len(at), "rgba(0,0,0,0.2)"))


def read_parallel_categories(traces: list[Trace]) -> None:
    for trace in traces:
        flows: Counter[Position] = Counter()
        for (left, starts), (right, ends) in pairwise(dimensions(trace)):
            for a, b, count in zip(
                starts, ends, trace.spec.each("counts", len(ends), 1), strict=False
            ):
                flows[f"{left} {name_of(a)} → {right} {name_of(b)}"] += count
        series = trace.start(Kind.FLOW, list(flows), list(map(float, flows.values())))
        trace.add(series, [trace.color("line.color")])


def read_parallel_coordinates(traces: list[Trace]) -> None:
    for trace in traces:
        columns = dimensions(trace)
        rows = list(zip(*(values for _, values in columns), strict=False))
        colors = [trace.color("line.color")] * len(rows)
        if shades := list(map(number, trace.spec.array("line.color") or [])):
            colors = trace.scale_of(trace.spec.part("line"), shades).of(shades)
        for row, css in zip(rows, colors, strict=False):
            at: list[Position] = [label for label, _ in columns]
            trace.add(trace.start(Kind.LINE, at, list(map(number, row))), [css])


def read_gauges(traces: list[Trace]) -> None:
    for trace in traces:
        mode, value = trace.spec.get("mode", "number"), number(trace.spec.get("value"))
        series = trace.start(Kind.GAUGE, [trace.spec.get("title.text", "")], [value])
        series.details = [trace.spec.get("gauge.shape", "angular")] * ("gauge" in mode)
        trace.add(
            series, [trace.spec.get("gauge.bar.color", "green") if series.details else "#444"]
        )
        if "delta" in mode:
            _note(trace, value - number(trace.spec.get("delta.reference", value)))


def read_tables(traces: list[Trace]) -> None:
    """As in Matplotlib, a table is its texts."""
    for trace in traces:
        for column in (
            c for part in ("header", "cells") for c in trace.spec.array(f"{part}.values") or []
        ):
            for cell in column if is_array(column) else [column]:
                _note(trace, cell)
