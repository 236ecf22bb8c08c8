"""What the flaws changed, and so what a repair must undo."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from visaudit.benchmark.scoring.evidence import Evidence
from visaudit.benchmark.scoring.fairness import Judge
from visaudit.chart import Category, Chart
from visaudit.chart.compare import Aspect, Check, Tolerance, compare
from visaudit.chart.text import normalize
from visaudit.evidence.table import Table, parse_stored

AXIS_SHARE = 0.01

_parse_table = lru_cache(maxsize=64)(parse_stored)


def identity(addition: Check) -> tuple[str, str]:
    """Value labels are the same addition whichever numbers they print."""
    return addition.where, "" if addition.part == "values" else normalize(addition.got)


class Task:
    """A reference and its flawed chart."""

    def __init__(
        self,
        reference: Chart,
        initial: Chart,
        table: Table | str,
        summary: str,
        flaws: Sequence[Category] = (),
    ) -> None:
        parsed = _parse_table(table) if isinstance(table, str) else table
        self.evidence = Evidence(reference, parsed, summary)
        self.tolerance = Tolerance(AXIS_SHARE, self.evidence.precision)
        self.flawed = compare(reference, initial, self.tolerance)
        repainted = Category.COLOR_CONTRADICTION in flaws if flaws else None
        self.judge = Judge(self.evidence, initial, self.flawed, repainted)
        self.inherited = Counter(identity(c) for c in self.flawed.differences if c.added)

    @cached_property
    def footprint(self) -> list[Check]:
        judge = self.judge
        changes = [
            replace(check, part="direction") if judge.shows_direction(check) else check
            for check in self.flawed.checks
            if not judge.follows(check) and not (check.added and judge.causes)
            if check.added or not judge.holds(check, self.flawed)
            if check.part != Aspect.STYLE or self._style_is_evidence(check)
        ]
        # A change that every allowance lets pass is still what tells the two charts apart.
        return changes or [check for check in self.flawed.differences if not check.derived]

    def _style_is_evidence(self, check: Check) -> bool:
        return not self.judge.causes or bool(self.evidence.stated_style(self.judge.series(check)))


def footprint(reference: Chart, initial: Chart, *, table: Table | str, summary: str) -> list[Check]:
    """The changes that a repair must undo."""
    return Task(reference, initial, table, summary).footprint
