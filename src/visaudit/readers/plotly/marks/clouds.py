"""Surfaces, volumes and fields of arrows or of heat, known by their points."""

import numpy as np

from visaudit.chart import Kind
from visaudit.readers.plotly.frames import SOLID
from visaudit.readers.plotly.spec import is_array, number
from visaudit.readers.plotly.trace import Trace

_KINDS = {"cone": Kind.ARROW, "streamtube": Kind.ARROW, "densitymap": Kind.SCATTER}
_SHADES = ("surfacecolor", "intensity", "value")


def _numbers(trace: Trace, name: str) -> list[float]:
    given = trace.spec.array(name) or []
    return [number(cell) for row in given for cell in (row if is_array(row) else [row])]


def read_clouds(traces: list[Trace]) -> None:
    for trace in traces:
        at, values = (
            trace.rulers["x"].positions(trace.column("x")),
            trace.rulers["y"].numbers(trace.column("y")),
        )
        extras = {key: column for key in "zuvw" if (column := _numbers(trace, key))}
        if trace.type == "surface" and len(at) != len(extras.get("z", [])):
            at, values = at * len(values), np.repeat(values, len(at)).tolist()
        count = min(len(at), len(values), *map(len, extras.values()))
        shades = next(filter(None, (_numbers(trace, name) for name in _SHADES)), [])
        if trace.frame is not SOLID:
            shades = extras.pop("z", [])
        elif trace.type != "mesh3d" and "u" not in extras:
            shades = shades or extras.get("z", [])
        extras |= {"shade": np.resize(shades, count).tolist()} if shades else {}
        kind = _KINDS.get(trace.type.removesuffix("box"), Kind.SHAPE)
        series = trace.start(kind, at[:count], values[:count], horizontal=False)
        series.extras = {key: column[:count] for key, column in extras.items()}
        if shades:
            trace.spec = trace.spec.with_(showscale=trace.spec.get("showscale", True))
            series.color_scale = trace.scale_of(
                trace.spec, shades, "z" if kind is Kind.SCATTER else "c"
            ).ends
        trace.add(series, [trace.color("color")])
