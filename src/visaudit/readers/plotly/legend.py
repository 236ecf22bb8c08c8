"""The legend that plotly.js would show."""

import re

from visaudit.chart import Kind, Legend, LegendEntry, Series
from visaudit.readers.plotly import style
from visaudit.readers.plotly.spec import Spec
from visaudit.readers.plotly.trace import Trace

_BY_SLICE = ("pie", "funnelarea")
_UNLISTED = re.compile(
    "heatmap|contour|histogram2d|choropleth.*|density.*|image|surface|mesh3d|volume|isosurface|cone"
    "|streamtube|treemap|sunburst|icicle|sankey|parcats|parcoords|indicator|table"
)


def _entry(text: str, series: Series) -> LegendEntry:
    entry = LegendEntry(text, series.color_at(0), series.marker, series.dash, series.hatch)
    entry.swatch, entry.opacity = series.kind.swatch, series.opacity
    return entry


def _entries(trace: Trace) -> list[LegendEntry]:
    if trace.type in _BY_SLICE:
        return [_entry(series.code_name, series) for series in trace.series]
    if trace.series:
        trace.series[0].code_name = trace.name
        return [_entry(trace.name, trace.series[0])]
    # A trace with no marks is the usual way to add a swatch by hand.
    kind = Kind.LINE if "lines" in trace.spec.get("mode", "") else Kind.SCATTER
    css = trace.color("marker.color", "line.color")
    return [
        LegendEntry(
            trace.name, style.color(css), swatch=(Kind.BAR if "bar" in trace.type else kind).swatch
        )
    ]


def read_legend(layout: Spec, traces: list[Trace]) -> Legend | None:
    listed = [t for t in traces if t.spec.get("showlegend", not _UNLISTED.fullmatch(t.type))]
    listed = [
        trace for trace in listed if trace.series or (trace.frame.columns and trace.column("x"))
    ]
    # By default one plain trace needs no legend, even if the others were left out of it.
    could_be_listed = [
        t for t in traces if t.spec.get("showlegend") or not _UNLISTED.fullmatch(t.type)
    ]
    by_default = any(t.type in _BY_SLICE or t.spec.get("showlegend") for t in listed) or (
        len(could_be_listed) > 1
    )
    if not layout.get("showlegend", by_default) or not layout.get("legend.visible", True):
        return None
    entries = {
        (entry.text, entry.color): entry
        for trace in listed
        for entry in _entries(trace)
        if entry.text.strip()
    }
    if not entries:
        return None
    title = layout.get("legend.title.text", "")
    return Legend(list(entries.values()), title, origin=listed[0].origin)
