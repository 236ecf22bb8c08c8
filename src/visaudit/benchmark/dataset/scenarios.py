"""Which flaws may be combined, and how many instances of each combination a set holds."""

from itertools import combinations

import msgspec

from visaudit.chart import Category

Scenario = tuple[Category, ...]
"""Up to three flaws, in the order of their injection."""

# The data's flaws go first, while each series still has the name and kind that tie it to the table.
_ORDER = (
    Category.DROPPED_SERIES,
    Category.VALUE_PERTURBATION,
    Category.SWAPPED_SERIES,
    Category.COLOR_CONTRADICTION,
    Category.SWAPPED_LEGEND,
    Category.WRONG_CHART_TYPE,
    Category.AXIS_TRUNCATION,
    Category.WRONG_TITLE,
    Category.WRONG_AXIS_LABEL,
    Category.MISSING_LEGEND,
)

CONFLICTS = (
    {Category.MISSING_LEGEND, Category.SWAPPED_LEGEND},
    {Category.SWAPPED_LEGEND, Category.SWAPPED_SERIES},
    {Category.SWAPPED_LEGEND, Category.DROPPED_SERIES},
    {Category.SWAPPED_SERIES, Category.DROPPED_SERIES},
    {Category.VALUE_PERTURBATION, Category.SWAPPED_SERIES},
    {Category.VALUE_PERTURBATION, Category.DROPPED_SERIES},
    {Category.VALUE_PERTURBATION, Category.AXIS_TRUNCATION},
    {Category.WRONG_CHART_TYPE, Category.AXIS_TRUNCATION},
    {Category.WRONG_CHART_TYPE, Category.COLOR_CONTRADICTION},
)
"""Pairs that hide or cancel each other."""

SCENARIOS: tuple[Scenario, ...] = tuple(
    scenario
    for size in (1, 2, 3)
    for scenario in combinations(_ORDER, size)
    if not any(pair <= set(scenario) for pair in CONFLICTS)
)


def scenario_name(scenario: Scenario) -> str:
    return "+".join(sorted(scenario)) or "correct"


class Quotas(msgspec.Struct, frozen=True, kw_only=True):
    """By default, the paper's evaluation set."""

    singles: int = 40
    """Instances of each single flaw; likewise of each pair and each triple."""
    pairs: int = 25
    triples: int = 10
    correct: int = 300
    max_uses: int = 10
    """The most flawed instances that one source may give."""

    def of(self, scenario: Scenario) -> int:
        return (self.correct, self.singles, self.pairs, self.triples)[len(scenario)]
