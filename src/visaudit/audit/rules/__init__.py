"""A file for each flaw, named for it. Its docstring explains it, and it follows `Rule`."""

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Protocol, cast

from visaudit.audit.case import Case
from visaudit.audit.finding import Finding, Remark
from visaudit.chart.flaws import Category

if TYPE_CHECKING:
    from visaudit.chart.compare import Difference


class Rule(Protocol):
    def find(self, case: Case) -> Iterable[Remark]:
        """What is wrong, what is right and what can't be told. It runs nothing."""

    def repairs(self, case: Case, finding: Finding) -> Iterable[str]:
        """Candidate scripts, lazily, likeliest and smallest first."""

    def intends(self, case: Case, finding: Finding, change: "Difference") -> bool:
        """Whether a change to the chart is part of the repair. Any other rejects a candidate."""


# Repairs are tried in this order, since a flaw early in it can hide a later one.
ORDER = (
    Category.WRONG_CHART_TYPE,
    Category.MISSING_LEGEND,
    Category.SWAPPED_LEGEND,
    Category.SWAPPED_SERIES,
    Category.DROPPED_SERIES,
    Category.VALUE_PERTURBATION,
    Category.COLOR_CONTRADICTION,
    Category.AXIS_TRUNCATION,
    Category.WRONG_AXIS_LABEL,
    Category.WRONG_TITLE,
)


def rule_for(category: Category) -> Rule:
    return cast(Rule, import_module(f"{__name__}.{category}"))


def load_rules(repairs: bool) -> None:
    """Import now what a case would later, for a caller that must wait for the sandbox anyway."""
    slow = ["visaudit.evidence.ties", "coloraide", "clevercsv"]
    for name in slow + ["visaudit.audit.loop", "visaudit.edits"] * repairs:
        import_module(name)
    for category in ORDER:
        rule_for(category)
