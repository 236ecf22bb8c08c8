"""Tie all of a chart's runs of numbers, letting each help the others."""

from collections.abc import Iterator

import numpy as np

from visaudit.chart.model import Chart
from visaudit.evidence.table import Table
from visaudit.evidence.ties.excuses import excuse
from visaudit.evidence.ties.frame import Frame
from visaudit.evidence.ties.names import canon
from visaudit.evidence.ties.records import Tie
from visaudit.evidence.ties.search import Search
from visaudit.evidence.ties.shown import Shown, name_of, shown_in, summarised

SHORT = 8
"""A run shorter than this may need the credit of its siblings."""

Found = dict[Shown, Tie | None]


def _draws_totals(table: Table, runs: list[Shown]) -> bool:
    if not table.totals:
        return False
    words = set(map(canon, table.totals.values()))
    texts = {text for run in runs for text in (run.name, *run.at) if isinstance(text, str)}
    return any(canon(text) in words for text in texts)


def _by_summaries(chart: Chart, search: Search, found: Found) -> None:
    """Where the table lacks the samples of a panel's boxes, it may have their medians or means."""
    for index, panel in enumerate(chart.panels):
        bodies = [run for run in found if run.panel == index and run.channel == "samples"]
        if len(bodies) > 1 and not any(found[body] for body in bodies):
            ties = filter(None, map(search.tie, summarised(bodies, panel)))
            if tie := max(ties, key=lambda tie: tie.score, default=None):
                for body in bodies:
                    del found[body]
                found[tie.shown] = tie


def _companions(
    search: Search, run: Shown, main: Tie | None, varied: bool
) -> Iterator[tuple[Shown, Tie | None]]:
    for other in (other for other in run.companions if np.isfinite(other.values).all()):
        if main is None:
            # A distribution function's steps stand at the samples.
            if other.channel == "position" and (tie := search.tie_alone(other)):
                yield other, tie
        elif (
            other.channel != "position"
            or varied
            or run.is_joined
            or main.unmatched
            or main.derivation.key is None
        ):
            yield other, search.tie_companion(other, main)


def tie_all(chart: Chart, table: Table) -> tuple[list[Tie], list[Shown]]:
    runs = [run for run in shown_in(chart) if np.isfinite(run.values).all()]
    if not len(table):
        return [], runs
    names = list(dict.fromkeys(name_of(series) for _, series in chart.all_series()))
    search = Search(Frame.of(table, _draws_totals(table, runs)), names)
    mains: Found = dict.fromkeys(runs)
    for run in sorted(runs, key=lambda run: -len(run.values)):
        mains[run] = search.tie(run)
    for run in runs if any(mains.values()) else ():
        if mains[run] is None and len(run.values) < SHORT:
            mains[run] = search.tie(run)
    _by_summaries(chart, search, mains)
    # Series that share their values and differ in their positions are known by the latter.
    varied = len({tie.derivation.key for tie in mains.values() if tie}) > 1
    found: Found = {}
    for run, main in mains.items():
        found[run] = main
        found.update(_companions(search, run, main, varied))
    tied = [excuse(tie) for tie in found.values() if tie]
    return tied, [run for run, tie in found.items() if not tie]
