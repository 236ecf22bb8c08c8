"""Which instances a run plays, and in what order."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

import msgspec

from visaudit.benchmark.dataset import Dataset, Instance
from visaudit.benchmark.episode import Rules
from visaudit.benchmark.formats import checksum
from visaudit.chart import Category
from visaudit.errors import VisAuditError

# What each filter looks at. An instance passes if it has any of the values asked for.
_FILTERS: dict[str, Callable[[Instance], Iterable[str]]] = {
    "id": lambda instance: [instance.id],
    "category": lambda instance: instance.flaws,
    "flaws": lambda instance: [str(len(instance.flaws))],
    "chart_type": lambda instance: [instance.source.chart_type],
    "library": lambda instance: [instance.source.library],
    "split": lambda instance: [instance.source.split],
}


class Selection(msgspec.Struct, frozen=True, kw_only=True):
    """An empty filter passes everything."""

    id: tuple[str, ...] = ()
    category: tuple[str, ...] = ()
    flaws: tuple[str, ...] = ()
    chart_type: tuple[str, ...] = ()
    library: tuple[str, ...] = ()
    split: tuple[str, ...] = ()
    limit: int | None = None

    def choose(self, dataset: Dataset, rules: Rules) -> list[Instance]:
        # Ordered before any is left out, so that tracks and conditions share all that they can.
        chosen = [i for i in stratified(dataset.instances) if not rules.excludes(i)]
        for name, values_of in _FILTERS.items():
            if wanted := set(getattr(self, name)):
                _check_known(name, wanted, {v for i in dataset.instances for v in values_of(i)})
                chosen = [instance for instance in chosen if wanted & {*values_of(instance)}]
        if not (chosen := chosen[: self.limit]):
            raise VisAuditError(
                f"No instance passes these filters on Track {rules.track} with {rules.condition}."
            )
        return chosen


def _check_known(name: str, wanted: set[str], known: set[str]) -> None:
    if unknown := sorted(wanted - known):
        choices = "" if name == "id" else f" It has {', '.join(sorted(known))}."
        raise VisAuditError(f"The data set has no {name} {unknown[0]!r}.{choices}")


def stratified(instances: Iterable[Instance]) -> list[Instance]:
    """A fixed order, every start of which mirrors the whole in flaw counts and then scenarios."""
    shuffled = sorted(instances, key=lambda instance: checksum(instance.id.encode()))
    by_count = _groups(shuffled, lambda instance: len(instance.flaws))
    return _interleave([_interleave(_groups(group, _scenario)) for group in by_count])


def _scenario(instance: Instance) -> frozenset[Category]:
    return frozenset(instance.flaws)


def _groups(instances: list[Instance], key: Callable[[Instance], Hashable]) -> list[list[Instance]]:
    groups = defaultdict(list)
    for instance in instances:
        groups[key(instance)].append(instance)
    return list(groups.values())


def _interleave(groups: Sequence[list[Instance]]) -> list[Instance]:
    """Spread each group evenly along the result."""
    places = [
        ((rank + 0.5) / len(group), instance)
        for group in groups
        for rank, instance in enumerate(group)
    ]
    return [instance for _, instance in sorted(places, key=lambda place: place[0])]
