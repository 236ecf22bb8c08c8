"""A legend is gone, and nothing else says which series is which."""

from collections.abc import Iterator
from itertools import chain, islice
from random import Random

from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import evidence_of_name, shuffled
from visaudit.chart import Category, Chart, Panel, Series
from visaudit.chart.text import normalize
from visaudit.edits import Program, remove_legend

PROMPT = """\
Remove the legend, leaving the data, colours and series' labels in the code as they are. Deleting a
legend call does nothing where the library draws one anyway (seaborn, pandas, plotly): switch that
one off too.
The legend must be needed to tell two or more series apart, and the summary or the table must
identify every one of them. Decline if ticks or direct labels already name them."""


def _needs_a_name(panel: Panel, series: Series) -> bool:
    """A series that has a panel to itself is named well enough by its axis."""
    alone = sum(other.role == "data" for other in panel.series) == 1
    axis = panel.axes.get(series.value_axis)
    return series.role == "data" and not (alone and axis and axis.label.text)


def _legend_names(chart: Chart) -> set[str]:
    """The names of data that only a legend gives."""
    elsewhere = set()
    for panel in chart.panels:
        elsewhere |= {normalize(note.text) for note in panel.annotations}
        elsewhere |= {normalize(c) for a in panel.axes.values() if a.labelled for c in a.categories}
        elsewhere |= {normalize(s.name) for s in panel.series if s.named_by in ("label", "tick")}
        elsewhere.add(normalize(panel.title.text))
    return {
        entry.text
        for legend in chart.legends
        for entry in legend.entries
        if any(_needs_a_name(chart.panels[p], chart.panels[p].series[s]) for p, s in entry.series)
        and normalize(entry.text) not in elsewhere
    }


def declines(subject: Subject) -> str | None:
    names = _legend_names(subject.chart)
    if not subject.chart.legends:
        return "the chart has no legend"
    if len(names) < 2:
        return "the legend isn't needed to tell series apart"
    if not all(evidence_of_name(subject, name) for name in names):
        return "the evidence doesn't identify every series"
    return None


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    scripts = remove_legend(Program(subject.code), subject.chart)
    likeliest = list(islice(scripts, 2 if subject.chart.library == "plotly" else 1))
    return chain(shuffled(likeliest, chance), scripts)


def admits(subject: Subject, flawed: Chart) -> Verdict:
    if reason := declines(subject):
        return Refused(reason)
    shown = {entry.text for legend in flawed.legends for entry in legend.entries}
    shown |= {series.name for _, series in flawed.all_series()}
    lost = sorted(_legend_names(subject.chart) - shown)
    if len(flawed.legends) >= len(subject.chart.legends) or len(lost) < 2:
        return Refused("the series are still named")
    return Admitted(evidence_of_name(subject, lost[0]) or "")


FLAW = Flaw(
    category=Category.MISSING_LEGEND,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
