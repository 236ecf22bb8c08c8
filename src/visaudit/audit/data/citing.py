"""Put ties into words."""

from collections.abc import Iterator

from visaudit.audit.case import Case
from visaudit.audit.finding import Citation
from visaudit.audit.shown import panel_name
from visaudit.chart.model import Position
from visaudit.chart.text import plain
from visaudit.evidence.ties import Label, Shown, Tie

_CHANNELS = {
    "position": "positions", "size": "sizes", "shade": "shades", "above": "error bars",
    "below": "lower error bars", "before": "error bars", "after": "error bars", "open": "opens",
    "close": "closes", "low": "lows", "high": "highs", "mean": "means", "top": "upper ends",
    "base": "lower ends", "q1": "lower quartiles", "q3": "upper quartiles", "samples": "samples",
}  # fmt: skip


def all_ties(case: Case) -> Iterator[tuple[str, Tie]]:
    """Each run's tie to the table that fits it best, with that table's name."""
    best: dict[object, tuple[str, Tie]] = {}
    for table, ties in case.ties.items():
        for tie in ties.tied:
            key = identity(tie.shown)
            if key not in best or tie.score > best[key][1].score:
                best[key] = table, tie
    return iter(best.values())


def identity(shown: Shown) -> object:
    return shown.panel, shown.places[0], shown.channel


def series_name(case: Case, shown: Shown) -> str:
    panel = case.chart.panels[shown.panel]
    kind = shown.series[0].kind.replace("_", " ")
    name = f"“{plain(shown.name)}”" if shown.name else f"the {kind}"
    if not shown.name and not shown.is_joined and len(panel.series) > 1:
        name = f"series {shown.places[0] + 1}"
    return name + panel_name(case.chart, panel)


def run_name(case: Case, shown: Shown) -> str:
    return f"the {_CHANNELS.get(shown.channel, 'values')} of {series_name(case, shown)}"


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1e5 else f"{value:,.6g}"


def position(spot: Position, dated: bool) -> str:
    if isinstance(spot, str):
        return f"“{plain(spot)}”"
    import numpy as np

    return (
        str(np.datetime64(round(spot * 1440), "m")).removesuffix("T00:00") if dated else f"{spot:g}"
    )


def label_name(label: Label) -> str:
    return (
        f"the rows where {label.key} is “{label.text}”"
        if label.key
        else f"the column “{label.text}”"
    )


def cite(name: str, tie: Tie, says: str, mark: int | None = None) -> Citation:
    cells = tie.cells(mark if mark is not None else int(tie.marks.max()))
    return Citation(name, says, tie.frame.table.line_of(cells[0].row) if cells else None)
