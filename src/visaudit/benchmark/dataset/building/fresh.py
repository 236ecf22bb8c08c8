"""A new instance on demand, for those who train on more than a fixed set."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random

from visaudit.benchmark.dataset.building.composition import Composer
from visaudit.benchmark.dataset.building.records import Access, Job, Recipe, Rejection, Validated
from visaudit.benchmark.dataset.building.validation import validate
from visaudit.benchmark.dataset.instance import Instance, Source
from visaudit.benchmark.dataset.scenarios import SCENARIOS, Quotas, Scenario
from visaudit.errors import VisAuditError


class NoInstance(VisAuditError):
    """This source can't take the flaws asked for. Another may."""


def make_instance(
    source: Source,
    seed: int,
    flaws: int | Iterable[str] | None = None,
    *,
    pictures: bool = True,
    unconfined: bool = False,
) -> Instance:
    """A flawed instance that has passed the gate; the same arguments give the same one.

    `flaws` is their number or their categories. By default each scenario that fits is as likely
    as in the bundled set. With no flaws, it is the correct chart.
    """
    scenarios = _scenarios(flaws)
    access = Access(unconfined=unconfined)
    reference = _reference(source, pictures, access)
    if scenarios == [()]:
        return reference.instance()
    chance, quotas = Random(f"{seed}/{source.id}"), Quotas()
    scenarios.sort(key=lambda scenario: chance.expovariate(quotas.of(scenario)))
    composer = Composer(Job(reference, (), Recipe(seed=seed, pictures=pictures), access), {})
    reason = ""
    for scenario in scenarios:
        if declined := [flaw for flaw in scenario if flaw in reference.declined]:
            reason = f"{declined[0]}: {reference.declined[declined[0]]}"
        elif (attempt := composer.attempt(scenario)).rejection:
            reason = str(attempt.rejection)
        else:
            return attempt.instance(reference.source)
    raise NoInstance(f"The source {source.id} takes no such flaws ({reason}).")


def _scenarios(flaws: int | Iterable[str] | None) -> list[Scenario]:
    if flaws is None:
        return list(SCENARIOS)
    if isinstance(flaws, int):
        found = [scenario for scenario in ((), *SCENARIOS) if len(scenario) == flaws]
    else:
        flaws = sorted([flaws] if isinstance(flaws, str) else map(str, flaws))
        found = [scenario for scenario in ((), *SCENARIOS) if sorted(scenario) == flaws]
    if not found:
        raise VisAuditError(
            f"No scenario has the flaws {flaws}: give up to three categories that don't conflict."
        )
    return found


@lru_cache(maxsize=1024)
def _reference(source: Source, pictures: bool, access: Access) -> Validated:
    validated = validate(source, Recipe(pictures=pictures), access)
    if isinstance(validated, Rejection):
        raise NoInstance(f"The source {source.id} isn't valid: {validated}.")
    return validated
