"""The tables that set arms against each other, always on the instances that they share."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from math import inf

import msgspec

from visaudit.benchmark.episode import Condition, Rules, Track
from visaudit.benchmark.report.arms import Arm, budget, evidence, grouped
from visaudit.benchmark.report.bootstrap import difference, estimate
from visaudit.benchmark.report.metrics import METRICS, Unit
from visaudit.benchmark.report.tables import Figure, Table

_COMPARED = [METRICS[name] for name in ("recovered", "recovery", "preserved", "recognition")]


@dataclass(frozen=True)
class Ablation:
    """One of the rules, which is varied while the others are held."""

    name: str
    title: str
    field: str
    label: Callable[[Rules], str]
    generosity: Callable[[Rules], float]

    def families(self, arms: list[Arm]) -> list[list[Arm]]:
        """Each has one agent's arms, from the least generous to the most."""

        def held(arm: Arm) -> tuple[str, Rules]:
            usual = {self.field: getattr(Rules(), self.field)}
            return arm.agent, msgspec.structs.replace(arm.rules, **usual)

        families = []
        for family in grouped((arm for arm in arms if arm.records), held):
            levels = grouped(family, lambda arm: arm.rules)
            largest = [max(level, key=lambda arm: len(arm.ids)) for level in levels]
            if len(largest) > 1 and _shared(largest):
                families.append(sorted(largest, key=lambda arm: self.generosity(arm.rules)))
        return families

    def table(self, arms: list[Arm]) -> Table:
        figures = []
        for family in self.families(arms):
            shared = _shared(family)
            for arm in family:
                records = [record for record in arm.records if record.id in shared]
                for metric in [METRICS["executable"], *_COMPARED]:
                    figure = Figure(arm, metric, estimate(metric, records), self.label(arm.rules))
                    figures.append(figure)
        levels = sorted((arm.rules for arm in arms), key=self.generosity)
        caption = "Each row counts only the instances that are scored in all of its columns."
        groups = dict.fromkeys(map(self.label, levels))
        return Table.of(self.name, self.title, caption, figures, groups)


def _richness(rules: Rules) -> float:
    return -list(Condition).index(rules.condition)


EVIDENCE = Ablation("evidence", "By evidence", "condition", evidence, _richness)
BUDGET = Ablation("budget", "By turn budget", "max_turns", budget, lambda r: r.max_turns or inf)


def main_arms(arms: list[Arm]) -> list[Arm]:
    """All but those that an ablation's table shows beside a more generous one."""
    lesser = {arm for arm, _ in _ablated(arms)}
    return [arm for arm in arms if arm not in lesser]


def ranked(arms: list[Arm]) -> list[Arm]:
    """Best first. Recovery alone could be bought by redrawing the chart."""

    def merit(arm: Arm) -> list[float]:
        metrics = (METRICS[name] for name in ("recovered_and_preserved", "recovered", "recovery"))
        return [estimate(metric, arm.records).value or 0 for metric in metrics]

    return sorted(arms, key=merit, reverse=True)


def differences(arms: list[Arm]) -> Table:
    metrics = [*_COMPARED, METRICS["recovered_and_preserved"]]
    figures = (
        Figure(
            arm,
            replace(metric, unit=Unit.DIFFERENCE),
            difference(metric, arm.records, other.records),
            _contrast(arm, other),
        )
        for arm, other in _pairs(arms)
        if arm.yardstick == other.yardstick
        for metric in metrics
    )
    caption = "In percentage points, on the instances that both have scored."
    return Table.of("differences", "Paired differences", caption, figures)


def _pairs(arms: list[Arm]) -> list[tuple[Arm, Arm]]:
    if len(arms) == 2:
        return [(arms[1], arms[0])]
    main = [arm for arm in main_arms(arms) if arm.records]
    rivals = grouped(main, lambda arm: (arm.rules, arm.yardstick))
    pairs = [pair for group in rivals for pair in pairwise(ranked(group))]
    for own in grouped(main, lambda arm: (arm.agent, arm.rules.condition, arm.rules.max_turns)):
        base = next((arm for arm in own if arm.rules.track is Track.B), own[0])
        pairs += [(arm, base) for arm in own if arm.rules != base.rules]
    return pairs + _ablated(arms)


def _ablated(arms: list[Arm]) -> list[tuple[Arm, Arm]]:
    families = EVIDENCE.families(arms) + BUDGET.families(arms)
    return [(arm, family[-1]) for family in families for arm in family[:-1]]


def _contrast(arm: Arm, other: Arm) -> str:
    parts = [other.agent] * (other.agent != arm.agent)
    parts += [other.setting()] * (other.setting() != arm.setting())
    return f"minus {', '.join(parts)}"


def _shared(arms: list[Arm]) -> frozenset[str]:
    return frozenset.intersection(*(arm.ids for arm in arms))
