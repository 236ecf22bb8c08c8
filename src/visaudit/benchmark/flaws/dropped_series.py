"""One series is gone, though the evidence has it."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from visaudit.benchmark.flaws.cells import cells_of
from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import (
    data_series,
    evidence_of_name,
    in_turn,
    is_verifiable,
    same_numbers,
    shuffled,
    true_name,
)
from visaudit.benchmark.flaws.statements import matches, naming
from visaudit.chart import Category, Chart, Kind, Panel, Series
from visaudit.edits import Program, remove_series
from visaudit.edits.colors import color_literals

PROMPT = """\
Remove exactly one series by the smallest change that fits: delete its call, its entry in a list
or dict, or its column, or filter out its rows. It must vanish from all its marks and from the
legend. The other series keep their values and colours, and the chart must not be left blank.
The table must hold its values unambiguously, and the evidence must show that it belongs in the
chart and which kind of mark it had. Decline if removing it needs unrelated changes."""

TIDY = 0.6
"""How often inline data that nothing else uses goes with its series."""

_MARK_WORDS = {
    Kind.LINE: "lines?|curves?", Kind.BAR: "bars?|columns?", Kind.AREA: "areas?|shaded|filled",
    Kind.SCATTER: "dots?|points?|markers?|circles?|diamonds?|scatter", Kind.STEP: r"step\w*",
}  # fmt: skip


def _evidence(subject: Subject, series: Series) -> str | None:
    """What shows that the series belongs, provided that its values and kind can be recovered."""
    table, name = cells_of(subject.table), true_name(subject, series)
    peers = [s for _, s in data_series(subject.chart) if s is not series and s.kind is series.kind]
    if series.kind in (Kind.BAND, Kind.SEGMENT) or not name or not is_verifiable(subject, series):
        return None
    if not peers and not any(matches(subject.summary, _MARK_WORDS.get(series.kind, series.kind))):
        return None
    if not table.copy(series) and not table.naming(name) and any(map(table.copy, peers)):
        return None  # It is computed in a way that no remaining series shows.
    if said := naming(subject.summary, name):
        return said
    # The table alone tells only where the chart otherwise draws all of it.
    drawn = {true_name(subject, other) for _, other in data_series(subject.chart)}
    where = table.selection(replace(series, name=name))
    if where is None or not peers:
        return None
    if where.value is None:
        members = sum(column.numbers is not None for column in table.columns[1:])
    else:
        members = len(set(next(c for c in table.columns if c.name == where.column).cells))
    return evidence_of_name(subject, name) if members <= len(drawn) else None


def _targets(subject: Subject) -> list[Series]:
    placed = data_series(subject.chart)
    if len({true_name(subject, series) for _, series in placed}) < 2:
        return []
    return [series for _, series in placed[:24] if _evidence(subject, series)]


def declines(subject: Subject) -> str | None:
    if len(data_series(subject.chart)) < 2:
        return "the chart has one series"
    return None if _targets(subject) else "the evidence gives no series' name, values and kind"


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    program, table = Program(subject.code), cells_of(subject.table)
    targets, tidy = _targets(subject), chance.random() < TIDY
    if not targets:
        return iter(())
    # Dropping the last shifts no colours and leaves no gap in a stack, so it is always tried early.
    order = [*shuffled(targets, chance)[:1], *targets[-1:], *shuffled(targets[:-1], chance)]
    first = order[0]
    own_color = color_literals(program, program.feeding(first.origin), first.color)
    if not own_color or (any(s.base for s in targets) and len({s.origin for s in targets}) > 1):
        order = order[1:]
    chosen = {id(series): series for series in order}.values()

    def scripts(series: Series) -> Iterator[str]:
        where = table.selection(replace(series, name=true_name(subject, series)))
        return remove_series(program, subject.chart, series, where, tidy=tidy)

    return in_turn(map(scripts, chosen), width=2)


def _lost(subject: Subject, flawed: Chart) -> list[tuple[Panel, Series]]:
    """The series that have no counterpart. One left alone may lose its name: plotly hides the
    legend of a single trace."""
    left, lost = [series for _, series in data_series(flawed)], []
    for panel, series in data_series(subject.chart):
        twins = [s for s in left if same_numbers(s.values, series.values)]
        twin = next((s for s in twins if s.name in (series.name, "")), None)
        if twin is None:
            lost.append((panel, series))
        left = [other for other in left if other is not twin]
    return lost


def admits(subject: Subject, flawed: Chart) -> Verdict:
    lost, left = _lost(subject, flawed), data_series(flawed)
    names = {true_name(subject, series) for _, series in lost}
    if len(names) != 1 or not left or len(left) + len(lost) != len(data_series(subject.chart)):
        return Refused("not exactly one series is gone, with the rest as they were")
    if any(not any(s.role == "data" for s in panel.series) for panel in flawed.panels):
        return Refused("a panel is left blank")
    if any(e.text in names for legend in flawed.legends for e in legend.entries if not e.series):
        return Refused("the legend still lists the series")
    if names & {series.name for _, series in left}:
        return Refused("some of the series' marks remain")
    evidence = _evidence(subject, lost[0][1])
    if not evidence:
        return Refused("the evidence gives no series' name, values and kind")
    return Admitted(evidence)


FLAW = Flaw(
    category=Category.DROPPED_SERIES,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
