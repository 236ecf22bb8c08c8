"""The builder's account in a manifest: its settings, its checks, and counts for every stage."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version

import msgspec

from visaudit.benchmark.dataset.building.records import Attempt, Recipe, Rejection, Stage, Validated
from visaudit.benchmark.dataset.instance import Instance
from visaudit.benchmark.dataset.scenarios import SCENARIOS, Quotas, scenario_name
from visaudit.benchmark.dataset.statistics import tally
from visaudit.benchmark.machine import LIBRARIES

Reasons = dict[str, dict[str, int]]


class Account(msgspec.Struct, frozen=True, kw_only=True):
    seed: int
    quotas: Quotas
    generator: str | None
    judges: list[str]
    versions: dict[str, str]
    checks: list[Stage]
    """Those that every instance passed."""
    sources: dict[str, int]
    sources_skipped: Reasons
    """By stage and reason."""
    declined: Reasons
    """By category and reason: the sources on which a flaw wasn't tried."""
    attempts: dict[str, int]
    attempts_rejected: Reasons
    """By stage, then category and reason."""
    shortfalls: dict[str, int]
    """How many instances each scenario lacks."""
    candidates_checksum: str


def account(
    *,
    recipe: Recipe,
    quotas: Quotas,
    skipped: Mapping[str, Rejection],
    references: Sequence[Validated],
    attempts: Sequence[Attempt],
    instances: Sequence[Instance],
    candidates_checksum: str,
) -> Account:
    left_out = {Stage.GAP: True, Stage.PIXELS: not recipe.pictures, Stage.PANEL: not recipe.judges}
    made = Counter(instance.flaws for instance in instances)
    lacking = {scenario_name(s): quotas.of(s) - made[s] for s in ((), *SCENARIOS)}
    rejections = [attempt.rejection for attempt in attempts if attempt.rejection]
    declined = [pair for reference in references for pair in reference.declined.items()]
    return Account(
        seed=recipe.seed,
        quotas=quotas,
        generator=recipe.generator.name if recipe.generator else None,
        judges=[judge.name for judge in recipe.judges],
        versions={name: version(name) for name in ("visaudit", *LIBRARIES)},
        checks=[stage for stage in Stage if not left_out.get(stage)],
        sources={
            "found": len(references) + len(skipped),
            "admitted": len(references),
            "tied_to_their_tables": sum(reference.tied for reference in references),
            "given_flaws": len({instance.source.id for instance in instances if instance.flaws}),
        },
        sources_skipped=_by_stage(skipped.values()),
        declined=_grouped(declined, sorted({category for category, _ in declined})),
        attempts={
            "made": len(attempts),
            "admitted": len(attempts) - len(rejections),
            "kept": len(instances) - made[()],
        },
        attempts_rejected=_by_stage(rejections),
        shortfalls={name: count for name, count in lacking.items() if count},
        candidates_checksum=candidates_checksum,
    )


def _by_stage(rejections: Iterable[Rejection]) -> Reasons:
    pairs = [(r.stage, f"{r.category}: {r.reason}" if r.category else r.reason) for r in rejections]
    return _grouped(pairs, Stage)


def _grouped(pairs: Sequence[tuple[str, str]], order: Iterable[str]) -> Reasons:
    groups = {str(name): tally(why for own, why in pairs if own == name) for name in order}
    return {name: reasons for name, reasons in groups.items() if reasons}
