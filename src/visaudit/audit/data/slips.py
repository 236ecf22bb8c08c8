"""A panel that lacks a group, so that the palette slides along to the others.

A shared legend then gives them the wrong names. That is no exchange, since the panel shows a group
whose own name it doesn't have.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from visaudit.audit.case import Case
from visaudit.audit.data import citing
from visaudit.audit.data.exchanges import is_misnamed, is_named
from visaudit.audit.finding import Citation
from visaudit.chart.model import Series
from visaudit.evidence.ties import Tie
from visaudit.evidence.ties.names import likeness


@dataclass(frozen=True)
class Slip:
    pairs: list[tuple[Series, Series]]
    """Each series of the panel that is affected, and its group's series in another panel."""
    models: list[Series]
    """One series of each group, in its proper colour."""
    citation: Citation


def slips(case: Case) -> Iterator[Slip]:
    if len(case.chart.panels) < 2 or len(case.chart.legends) != 1:
        return
    tables = {tie: table for table, tie in citing.all_ties(case) if tie.shown.is_main}
    by_legend = [tie for tie in tables if tie.shown.series[0].named_by == "legend"]
    lost = [tie for tie in by_legend if not tie.shown.series[0].code_name and is_misnamed(tie)]
    models = {tie.shown.name: tie for tie in by_legend if lost and is_named(tie)}
    for panel in dict.fromkeys(tie.shown.panel for tie in lost):
        pairs = [
            (tie, model)
            for tie in lost
            for model in models.values()
            if tie.shown.panel == panel != model.shown.panel and _is_of_group(tie, model)
        ]
        home = case.chart.panels[panel]
        # A panel that is about one group, or beyond the legend's reach, may have its own colours.
        headings = [home.title.text, *(axis.label.text for axis in home.axes.values())]
        if any(m.shown.name.lower() in text.lower() for _, m in pairs for text in headings) or (
            len(pairs) < 2 and case.chart.legends[0].panel is not None
        ):
            continue
        names = [series.name for series in home.series if series.name and series.role == "data"]
        if len(names) < len(models) and any(model.shown.name not in names for _, model in pairs):
            first = pairs[0][0]
            yield Slip(
                [(tie.shown.series[0], model.shown.series[0]) for tie, model in pairs],
                [model.shown.series[0] for model in models.values()],
                citing.cite(tables[first], first, f"the series shows {first.derivation}"),
            )


def _is_of_group(tie: Tie, model: Tie) -> bool:
    shared = (label for label in tie.labels if label in model.labels)
    is_alike = tie.shown.series[0].kind is model.shown.series[0].kind
    return is_alike and any(likeness(model.shown.name, label.text) > 0.6 for label in shared)
