"""Draw the same data as another type of chart. A file holds each library's functions."""

import ast
from collections.abc import Iterator
from itertools import zip_longest

from visaudit.chart import Chart, Series
from visaudit.edits.canvas import family_of
from visaudit.edits.kinds import altair, express, matplotlib, pandas, plotnine, seaborn, traces
from visaudit.edits.kinds.conversion import Site
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import called

_CONVERTERS = {
    "matplotlib": matplotlib.convert,
    "pandas": pandas.convert,
    "seaborn": seaborn.convert,
    "express": express.convert,
    "traces": traces.convert,
}
_GRAMMARS = {"altair": altair.convert, "plotnine": plotnine.convert}
_SAME_FUNCTION = {"bubble": "scatter", "radar": "line", "rose": "bar"}
_TRACE_STYLES = frozenset(
    {"textposition", "textinfo", "texttemplate", "pull", "sort", "direction", "rotation", "hole"}
    | {"fill", "line", "line_width", "line_shape", "mode", "marker_size", "root_color", "width"}
    | {"boxmean", "meanline_visible", "cliponaxis", "marker_cornerradius"}
)


def _restyling(program: Program) -> Change:
    """Remove the `update_traces` keywords that only some traces take."""
    doomed: list[ast.AST] = []
    for call in program.all_calls:
        if called(call) == "update_traces":
            particular = [given for given in call.keywords if given.arg in _TRACE_STYLES]
            emptied = particular == call.keywords and isinstance(program.parents[call], ast.Expr)
            doomed += [call] if emptied else particular
    return program.deleting(*doomed)


@operation
def change_kind(program: Program, chart: Chart, series: Series, target: str) -> Iterator[Change]:
    """Redraw a series, and all of its kind, as `target`: a `Kind` or a chart type."""
    target = _SAME_FUNCTION.get(target, target)
    sites: dict[ast.Call, Site] = {}
    for panel, other in chart.all_series():
        if other.kind is series.kind and other.role == "data":
            for call in program.calls(other.origin)[:1]:
                earlier = [s.call for s in sites.values() if s.panel is panel]
                sites.setdefault(call, Site(program, call, panel, other, earlier))
    own = [sites[call] for call in program.calls(series.origin)[:1] if call in sites]
    grammar = _GRAMMARS.get(chart.library)
    for chosen in (list(sites.values()), own):
        ways = [
            list((grammar or _CONVERTERS[family_of(program, s.call)])(s, target)) for s in chosen
        ]
        for changes in zip_longest(*ways) if all(ways) else ():
            picked = [change or way[0] for change, way in zip(changes, ways, strict=True)]
            change = [edit for part in picked for edit in part]
            yield change
            yield change + _restyling(program)
