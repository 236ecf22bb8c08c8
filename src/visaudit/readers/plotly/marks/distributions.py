"""Boxes and violins."""

from collections import defaultdict

import numpy as np

from visaudit.chart import Kind, Position, Series
from visaudit.readers.plotly import style
from visaudit.readers.plotly.spec import number
from visaudit.readers.plotly.trace import Trace
from visaudit.readers.statistics import violin_summary

_GIVEN = {"low": "lowerfence", "q1": "q1", "q3": "q3", "high": "upperfence"}


def _box(trace: Trace, at: Position, samples: list[float]) -> Series:
    # plotly.js interpolates quartiles at n * p - 0.5, which NumPy calls Hazen's method.
    q1, median, q3 = np.percentile(samples, [25, 50, 75], method="hazen").tolist()
    if (method := trace.spec.get("quartilemethod", "linear")) != "linear" and len(samples) % 2:
        half = max(len(samples) // 2 + (method == "inclusive"), 1)
        q1, q3 = float(np.median(samples[:half])), float(np.median(samples[-half:]))
    reach = 1.5 * (q3 - q1) if trace.spec.get("boxpoints") is not False else np.inf
    inside = [sample for sample in samples if q1 - reach <= sample <= q3 + reach]
    extras = {"low": [min(q1, *inside)], "q1": [q1], "q3": [q3], "high": [max(q3, *inside)]}
    outliers = [sample for sample in samples if not q1 - reach <= sample <= q3 + reach]
    return trace.start(Kind.BOX, [at], [median], extras=extras, outliers=outliers, samples=samples)


def _bodies(trace: Trace) -> list[Series]:
    if (medians := trace.spec.array("median")) is not None:
        spots = trace.ruler(values=False).positions(trace.column("y" if trace.horizontal else "x"))
        given = {key: trace.spec.array(name) for key, name in _GIVEN.items()}
        return [
            trace.start(
                Kind.BOX,
                [at],
                [number(median)],
                extras={key: [number(column[i])] for key, column in given.items() if column},
            )
            for i, (at, median) in enumerate(zip(spots, medians, strict=False))
        ]
    groups: dict[Position, list[float]] = defaultdict(list)
    for at, value in zip(*trace.points(), strict=True):
        if np.isfinite(value):
            groups[at].append(value)
    if trace.type == "box":
        return [_box(trace, at, sorted(samples)) for at, samples in groups.items()]
    return [
        trace.start(Kind.VIOLIN, [at], [median], extras=extras, samples=sorted(samples))
        for at, samples in groups.items()
        for median, extras in [violin_summary(samples)]
    ]


def _details(trace: Trace) -> list[str]:
    def shows(part: str) -> bool:
        settings = trace.spec.part(part)
        return bool(settings.get("visible", settings.keys()))

    details = ["mean"] * (bool(trace.spec.get("boxmean")) or shows("meanline"))
    details += ["points"] * ("all" in (trace.spec.get("boxpoints"), trace.spec.get("points")))
    return details + ["median", "quartiles", "whiskers"] * shows("box")


def _add_strip(trace: Trace) -> None:
    """The points of an invisible box."""
    marker = style.marker(trace.spec.get("marker.symbol", "circle"))
    trace.add(
        trace.start(Kind.SCATTER, *trace.points(), marker=marker), [trace.color("marker.color")]
    )


def read_distributions(traces: list[Trace]) -> None:
    for trace in traces:
        outline = trace.color("line.color", "marker.color")
        fill = trace.spec.get("fillcolor")
        if not style.rgba(outline)[3] and trace.spec.get("boxpoints") == "all":
            _add_strip(trace)
            continue
        for series in _bodies(trace):
            series.accents = {"outline": style.color(outline)}
            series.details = _details(trace)
            if "median" in series.details:
                series.accents["median"] = style.color(trace.spec.get("box.line.color", outline))
            trace.add(series, [fill if fill and style.rgba(fill)[3] else outline])
