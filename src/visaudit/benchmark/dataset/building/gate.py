"""The automatic checks on a flawed script, whoever wrote it. The cheap ones come first."""

import io
import tokenize
from collections.abc import Sequence
from dataclasses import dataclass

from visaudit.benchmark.dataset.building.drawing import Easel
from visaudit.benchmark.dataset.building.records import Rejected, Stage, Validated
from visaudit.benchmark.dataset.building.undoing import undo
from visaudit.benchmark.dataset.candidates import Component
from visaudit.benchmark.flaws import Flaw, Refused, Subject
from visaudit.benchmark.scoring import explains, footprint, score_charts
from visaudit.chart import Category, Chart
from visaudit.chart.compare import Aspect, Difference, compare

MOST_CHANGES_TOLD = 8


@dataclass(frozen=True)
class Step:
    """One flaw, and the script and chart that it left."""

    before: str
    code: str
    chart: Chart
    aspects: frozenset[Aspect]
    component: Component


class Doubted(Rejected):
    """The script runs, and is refused on a question that a person can judge too."""

    steps: Sequence[Step] = ()
    """Any that the caller doesn't have yet."""


class Gate:
    """Its checks raise `Rejected`."""

    def __init__(self, reference: Validated, pictures: bool, unconfined: bool) -> None:
        self._reference, self._source = reference, reference.source
        self._easel = Easel(self._source.table, Stage.EXECUTION, pictures, unconfined)

    def subject(self, steps: Sequence[Step]) -> Subject:
        return Subject(
            code=steps[-1].code if steps else self._source.code,
            chart=steps[-1].chart if steps else self._reference.chart,
            reference=self._reference.chart,
            table=self._source.table,
            summary=self._source.summary,
        )

    def admit_step(self, flaw: Flaw, subject: Subject, code: str) -> Step:
        chart = self._easel.read(code)
        changes = self._footprint(subject.chart, chart)
        if not changes:
            raise Rejected(Stage.TARGET, "the chart doesn't change")
        _require_explained(changes, [flaw.category], Stage.TARGET)
        if added := _comments(code) - _comments(subject.code):
            raise Rejected(Stage.TARGET, "a new comment may give it away", min(added))
        verdict = flaw.admits(subject, chart)
        evidence = "" if isinstance(verdict, Refused) else verdict.evidence
        component = Component(flaw.category, _told(changes), evidence)
        step = Step(subject.code, code, chart, frozenset(c.aspect for c in changes), component)
        if isinstance(verdict, Refused):
            doubted = Doubted(Stage.CATEGORY, verdict.reason)
            doubted.steps = [step]
            raise doubted
        return step

    def admit_whole(self, steps: Sequence[Step]) -> bool:
        """Returns whether the script reads the table."""
        last = steps[-1]
        flaws = [step.component.category for step in steps]
        if len(steps) > 1:
            changes = self._footprint(self._reference.chart, last.chart)
            _require_explained(changes, flaws, Stage.TRACE)
            for step in steps[:-1]:  # The last is known to change what came before it.
                self._require_trace(step, steps, {change.aspect for change in changes})
        self._require_fair_scores(last.chart, flaws)
        drawing = self._easel.draw(last.code, last.chart)
        if drawing.picture and drawing.picture == self._reference.picture:
            raise Doubted(Stage.PIXELS, "no pixel changes")
        return drawing.reads_table

    def _require_trace(self, step: Step, steps: Sequence[Step], changed: set[Aspect]) -> None:
        """Leaving this flaw out must change the chart."""
        others = {aspect for other in steps if other is not step for aspect in other.aspects}
        if step.aspects & changed - others:
            return  # No other flaw could have left that trace, which spares a run.
        category, last = step.component.category, steps[-1]
        without = undo(step.before, step.code, last.code)
        if without is None:
            raise Rejected(Stage.TRACE, "a later flaw rewrites its edit", "", category)
        try:
            chart = self._easel.read(without)
        except Rejected as failed:
            raise Rejected(Stage.TRACE, "a later flaw needs its edit", failed, category) from None
        if not compare(chart, last.chart).differences:
            raise Doubted(Stage.TRACE, "another flaw hides it", "", category)

    def _require_fair_scores(self, initial: Chart, flaws: Sequence[Category]) -> None:
        oracle, noop = (
            score_charts(
                submission,
                reference=self._reference.chart,
                initial=initial,
                table=self._source.table,
                summary=self._source.summary,
                flaws=flaws,
            )
            for submission in (self._reference.chart, initial)
        )
        if not (oracle.recovered and oracle.exact and oracle.preserved):
            raise Rejected(Stage.SCORER, "the reference doesn't score in full", oracle.explain())
        if unearned := [flaw for flaw in flaws if noop.flaws[flaw]]:
            raise Rejected(Stage.SCORER, "doing nothing recovers it", "", unearned[0])
        if noop.recovery or not noop.preserved:
            raise Rejected(Stage.SCORER, "doing nothing recovers or damages a part", noop.explain())

    def _footprint(self, before: Chart, after: Chart) -> list[Difference]:
        return footprint(before, after, table=self._source.table, summary=self._source.summary)


def _require_explained(changes: list[Difference], flaws: Sequence[Category], stage: Stage) -> None:
    for change in changes:
        if not any(explains(flaw, change) for flaw in flaws):
            raise Rejected(stage, f"it also changes the {change.aspect}", change.where)


def _told(changes: list[Difference]) -> tuple[str, ...]:
    lines = [f"{c.where}: {c.expected or 'none'} → {c.got or 'none'}" for c in changes]
    more = len(lines) - MOST_CHANGES_TOLD
    return (*lines[:MOST_CHANGES_TOLD], *[f"and {more} more"] * (more > 0))


def _comments(code: str) -> set[str]:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    return {token.string for token in tokens if token.type == tokenize.COMMENT}
