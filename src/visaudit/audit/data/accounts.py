"""Series that follow from the table, but not in the way that the summary says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from visaudit.audit import shown
from visaudit.audit.case import Case
from visaudit.audit.data import citing
from visaudit.audit.finding import Finding
from visaudit.chart.flaws import Category
from visaudit.chart.text import numbers
from visaudit.evidence.ties import Tie
from visaudit.evidence.ties.layout import Layout
from visaudit.evidence.ties.names import canon

LEAST_QUOTED = 3
"""How many of the summary's numbers must follow from another aggregate."""
_OWNED_UP = {"sum": "totals?|sums?", "mean": "means?|average|avg", "count": "number of|counts?"}
_LEFT_OUT = re.compile(
    r"[\w ]{0,30}? (?:is|are|was|were|been) "
    r"(?:left out|excluded|omitted|not (?:counted|included))\s*(?:[.;]|$)"
)
_DENIED = re.compile(r"(?i)\b(?:no|non|not|only|but|than|except|outside|without)\b")


@dataclass(frozen=True)
class Misaccount:
    words: tuple[str, str] | None = None
    """The aggregate that the chart shows, and the one that the summary quotes."""


def _finding(case: Case, table: str, tie: Tie, start: int, why: str, what: Misaccount) -> Finding:
    message = f"The chart shows {tie.derivation}, but the summary {why}."
    said = case.cite(case.claims.prose.quote(start))
    citations = citing.cite(table, tie, f"the marks are {tie.derivation}"), said
    origin = tie.shown.series[0].origin
    return Finding(Category.VALUE_PERTURBATION, why, message, origin, citations, detail=what)


def _unfiltered(case: Case, table: str, tie: Tie) -> Iterator[Finding]:
    """Rows that go into the marks, of a sort that the summary says is left out."""
    prose = case.claims.prose
    visible = set(map(canon, shown.names(case.chart) | shown.titles(case.chart)))
    for key in tie.frame.grouping_keys:
        if (
            key.numbers is None
            and len(key.levels) < 9
            and visible.isdisjoint(map(canon, key.levels))
        ):
            for code in np.flatnonzero(np.bincount(key.codes[tie.rows])):
                for place in case.claims.occurrences(level := key.levels[code]):
                    is_out = _LEFT_OUT.match(prose.masked, place.end)
                    if is_out and len(level) > 3 and not _DENIED.search(prose.before(place.start)):
                        why = f"leaves out the rows where {key.name} is “{level}”"
                        yield _finding(case, table, tie, place.start, why, Misaccount())


def _other_aggregate(case: Case, table: str, tied: list[Tie]) -> Iterator[Finding]:
    """A count or a mean where every number that the summary quotes is a sum, or the like."""
    first, prose = tied[0], case.claims.prose
    how, frame = first.derivation, first.frame
    said = {n.value for n in numbers(prose.text) if n.value >= 20 and not 1900 <= n.value <= 2100}
    labels = " ".join(shown.titles(case.chart) | shown.axis_labels(case.chart))
    labels += prose.text if how.aggregate == "mean" else ""
    if len(said) < LEAST_QUOTED or re.search(rf"(?i)\b(?:{_OWNED_UP[how.aggregate]})\b", labels):
        return
    drawn = np.concatenate([tie.shown.values for tie in tied])
    if any(np.isclose(drawn, number, rtol=0.005, atol=0.3).any() for number in said):
        return
    layouts = [
        Layout(frame, len(t.expected), t.rows, t.marks, [()]) for t in tied if t.frame is frame
    ]
    for other in ("sum", "mean"):
        values = np.concatenate([one.gather(frame.data, other)[:, 0] for one in layouts], axis=1)
        for names, line in zip(frame.names, values * how.scale, strict=True):
            quoted = [number for number in said if (np.abs(line - number) < 0.051).any()]
            if names and how.columns in ((), names) and len(quoted) >= LEAST_QUOTED:
                sentence = next(
                    s
                    for s in prose.sentences
                    if any(n.value in quoted for n in numbers(prose.words(s)))
                )
                why, what = f"quotes the {other} of {names[0]}", Misaccount((how.aggregate, other))
                yield _finding(case, table, first, sentence.start, why, what)


def misaccounts(case: Case) -> list[Finding]:
    """At most one, since one cause moves every series."""
    main = [(table, tie) for table, tie in citing.all_ties(case) if tie.shown.is_main]
    pooled = [(table, tie) for table, tie in main if tie.derivation.aggregate or tie.is_binned]
    if not pooled or not case.evidence.summary:
        return []
    found = [one for table, tie in pooled[:4] for one in _unfiltered(case, table, tie)]
    hows = {(table, tie.derivation.aggregate, tie.derivation.steps) for table, tie in main}
    table, aggregate, steps = hows.pop()
    if not hows and not steps and aggregate in _OWNED_UP:
        found += _other_aggregate(case, table, [tie for _, tie in main])
    return found[:1]
