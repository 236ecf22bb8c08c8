"""Recovery over what the flaws changed, and preservation over everything else."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from visaudit.benchmark.scoring import colors
from visaudit.benchmark.scoring.attribution import at_fault
from visaudit.benchmark.scoring.bounds import against_summary, overreach
from visaudit.benchmark.scoring.result import Problem, Score
from visaudit.benchmark.scoring.task import Task, identity
from visaudit.chart import Category, Chart
from visaudit.chart.compare import Aspect, Check, Comparison, Tolerance, compare
from visaudit.chart.compare.marks import MarkMatch
from visaudit.chart.compare.paths import same_shape
from visaudit.chart.text import normalize
from visaudit.evidence.table import Table

AXIS_SHARE_BY_EYE = 0.02
"""For an agent that has neither code nor table, and so reads values off the picture."""
_TEXTS = (Aspect.TITLE, Aspect.AXIS_LABEL, Aspect.ANNOTATION, Aspect.LEGEND)
_LOOKS = (Aspect.COLOR, Aspect.STYLE)


def _value_labels(chart: Chart) -> set[str]:
    return {normalize(a.text) for p in chart.panels for a in p.annotations if a.role == "value"}


@dataclass
class _Grading:
    task: Task
    comparison: Comparison

    def __post_init__(self) -> None:
        self.judge = self.task.judge
        self.checks = {check.where: check for check in self.comparison.checks if not check.added}
        self.additions = [check for check in self.comparison.checks if check.added]
        self.allowances = any(
            c.added or not self.judge.holds(c, self.task.flawed) for c in self.task.footprint
        )

    def holds(self, check: Check) -> bool:
        return self.judge.holds(check, self.comparison)

    def _still_shows(self, change: Check) -> bool:
        """Whether the flaw's wrong text or mark stands beside its repair."""
        if change.aspect in _TEXTS:
            wrong = normalize(change.got)
            return bool(wrong) and any(normalize(extra.got) == wrong for extra in self.additions)
        if change.aspect not in (Aspect.VALUES, Aspect.KIND, Aspect.COLOR):
            return False
        flawed = self.task.flawed.panels[change.panel or 0].matches[change.series or 0]
        marks = flawed.got
        if change.aspect is Aspect.VALUES:
            marks = marks.subset([j for _, j in flawed.wrong if j is not None])
        return bool(marks.values) and any(
            (change.aspect is not Aspect.KIND or extra.kind is flawed.got.kind)
            and (change.aspect is not Aspect.COLOR or extra.color == flawed.got.color)
            for pair in self.comparison.panels
            for extra in pair.extra
            for match in [MarkMatch(marks, extra, flawed.got_panel, pair.got, pair.tolerance)]
            if all(i is None for i, _ in match.wrong)
            or (change.aspect is Aspect.KIND and same_shape(marks, extra))
        )

    def _swapped_looks(self, change: Check) -> list[Check]:
        """Exchanging names or values both repair a swap, unless a stated look is then wrong."""
        if change.aspect is not Aspect.NAME or not self.judge.is_swapped(change):
            return []
        counted = {other.where for other in self.task.footprint}
        return [
            check
            for check in self.checks.values()
            if (check.panel, check.series) == (change.panel, change.series)
            if check.aspect in _LOOKS and check.where not in counted
        ]

    def failure(self, change: Check) -> Check | None:
        """Why a change in the footprint isn't recovered."""
        if change.added:
            return next((c for c in self.additions if identity(c) == identity(change)), None)
        check = self.checks[change.where]
        if not (self.holds(check) if self.allowances else check.holds):
            return check
        if self._still_shows(change):
            return replace(check, got=f"{check.got or 'it'}, beside the flaw's {change.got}")
        looks = (look for look in self._swapped_looks(change) if not self.holds(look))
        return next(looks, None) or against_summary(self.judge, check, self.comparison)

    def _rests_on_flawed_data(self, check: Check) -> bool:
        moved = [Aspect.VALUES, Aspect.SERIES] + [Aspect.KIND] * (check.aspect is Aspect.OFFSETS)
        labels = check.part == "values" and check.aspect is Aspect.ANNOTATION
        return (
            (labels or check.aspect is Aspect.OFFSETS)
            and bool(check.got)
            and check.where not in self.judge.changes
            and any(c.aspect in moved and c.panel == check.panel for c in self.judge.causes)
        )

    def stale(self) -> list[Check]:
        """What followed the flawed data, and has stayed behind now that the data is repaired."""
        followers = [c for c in self.judge.changes.values() if self.judge.follows(c)]
        followers += [c for c in self.checks.values() if self._rests_on_flawed_data(c)]
        left = [
            c for change in followers if (c := self.checks[change.where]).got and not self.holds(c)
        ]
        wrong = _value_labels(self.judge.initial) - _value_labels(self.task.evidence.reference)
        return left + [
            c
            for c in self.additions
            if self.task.inherited[identity(c)]
            or (c.part == "values" and wrong.intersection(normalize(c.got).split(", ")))
        ]

    def scope(self) -> list[Check]:
        apart = {change.where for change in self.task.footprint}
        apart |= {look.where for c in self.task.footprint for look in self._swapped_looks(c)}
        scope = []
        for check in self.checks.values():
            change = self.judge.changes.get(check.where)
            if check.where in apart or (check.derived and self.holds(check)):
                continue
            if self._rests_on_flawed_data(check):
                continue
            if change and not self.judge.holds(change, self.task.flawed):
                # A follower counts only where the repair removed what the flaw had left in view.
                if (
                    change.got
                    and not check.got
                    and not check.holds
                    and check.aspect is Aspect.ANNOTATION
                ):
                    scope.append(check)
            elif not (change and check.aspect in _LOOKS and self.holds(check)):
                scope.append(check)
        return scope

    def unsupported(self) -> list[Check]:
        inherited, found = self.task.inherited.copy(), []
        for addition in self.additions:
            inherited[identity(addition)] -= 1
            free = addition.aspect is Aspect.STYLE or addition.part == "title"
            if inherited[identity(addition)] < 0 and not (free and self.holds(addition)):
                found.append(addition)
        return found + list(overreach(self.judge, self.comparison))

    def is_exact(self) -> bool:
        judge = self.judge
        shifted = [
            change
            for change in judge.changes.values()
            if change.aspect is Aspect.COLOR and not judge.changed(change, Aspect.KIND)
            if judge.color_follows(change)
            and not colors.is_stated(judge.evidence, judge.series(change))
        ]
        return all(
            self.holds(check) if check.aspect is Aspect.LIMITS else check.holds
            for change in judge.changes.values()
            if change not in shifted and (change.part == "title" or not judge.follows(change))
            for check in [self.checks[change.where]]
        )


def _explained(grading: _Grading, check: Check, kind: str) -> Problem:
    expected, got = check.expected, check.got
    if check.aspect is Aspect.COLOR:
        match = grading.comparison.panels[check.panel or 0].matches[check.series or 0]
        for part, word, found in colors.wrong_accents(grading.task.evidence, match):
            expected, got = f"a {word} {part}", found
    return Problem(check.where, expected, got, "added" if check.added else kind)  # type: ignore[arg-type]


def grade(task: Task, submission: Chart, flaws: Sequence[Category], by_eye: bool = False) -> Score:
    tolerance = Tolerance(AXIS_SHARE_BY_EYE) if by_eye else task.tolerance
    grading = _Grading(task, compare(task.evidence.reference, submission, tolerance))
    verdicts = [(change, grading.failure(change)) for change in task.footprint]
    causes = {cause.where: cause for cause in task.judge.causes}
    if causes and not any(failure for change, failure in verdicts if change.where in causes):
        verdicts += [(next(iter(causes.values())), check) for check in grading.stale()]
    failures = [(change, failure) for change, failure in verdicts if failure]
    scope, additions = grading.scope(), grading.unsupported()
    damage = [check for check in scope if not grading.holds(check)]
    unrecovered = at_fault(flaws, task.footprint, [change for change, _ in failures])
    problems = [_explained(grading, failure, "unrecovered") for _, failure in failures]
    problems += [_explained(grading, check, "damaged") for check in damage + additions]
    return Score(
        executable=True,
        recovered=not failures if verdicts else None,
        recovery=1 - len(failures) / len(verdicts) if verdicts else None,
        exact=not failures and grading.is_exact() if verdicts else None,
        preserved=not damage and not additions,
        preservation=1 - (len(damage) + len(additions)) / max(len(scope) + len(additions), 1),
        flaws={flaw: flaw not in unrecovered for flaw in flaws},
        problems=problems,
    )


def score_charts(
    submission: Chart,
    *,
    reference: Chart,
    initial: Chart,
    table: Table | str,
    summary: str,
    flaws: Sequence[Category] = (),
) -> Score:
    return grade(Task(reference, initial, table, summary, flaws), submission, flaws)
