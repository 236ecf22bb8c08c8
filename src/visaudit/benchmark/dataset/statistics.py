"""What a set is made of. As in the paper, a source counts once for each instance that uses it."""

from collections import Counter
from collections.abc import Iterable
from statistics import fmean, median

import msgspec

from visaudit.benchmark.dataset.store import Dataset
from visaudit.evidence.table import parse_stored


class Spread(msgspec.Struct, frozen=True):
    min: float
    median: float
    mean: float
    max: float


class Statistics(msgspec.Struct, frozen=True, kw_only=True):
    name: str
    checksum: str
    sources: int
    real_sources: int
    """Those that credit the makers of their data."""
    instances: int
    correct: int
    flawed: dict[str, int]
    """By the number of flaws."""
    scenarios: int
    reads_table: int
    categories: dict[str, int]
    chart_types: dict[str, int]
    source_chart_types: dict[str, int]
    libraries: dict[str, int]
    splits: dict[str, int]
    lengths: dict[str, Spread]


def statistics(dataset: Dataset) -> Statistics:
    instances = dataset.instances
    uses = Counter(instance.source for instance in instances)
    sizes = Counter(len(instance.flaws) for instance in instances)
    tables = {source: parse_stored(source.table) for source in uses}
    lengths = {
        "code_lines": [len(i.code.splitlines()) for i in instances],
        "summary_words": [len(i.source.summary.split()) for i in instances],
        "table_rows": [len(tables[i.source]) for i in instances],
        "table_columns": [len(tables[i.source].columns) for i in instances],
        "instances_of_a_source": list(uses.values()),
    }
    return Statistics(
        name=dataset.manifest.name,
        checksum=dataset.checksum,
        sources=len(uses),
        real_sources=sum(bool(source.credit) for source in uses),
        instances=len(instances),
        correct=sizes[0],
        flawed={str(size): sizes[size] for size in (1, 2, 3)},
        scenarios=len({frozenset(i.flaws) for i in instances if i.flaws}),
        reads_table=sum(i.reads_table for i in instances),
        categories=tally(flaw for i in instances for flaw in i.flaws),
        chart_types=tally(i.source.chart_type for i in instances),
        source_chart_types=tally(source.chart_type for source in uses),
        libraries=tally(i.source.library for i in instances),
        splits=tally(i.source.split for i in instances),
        lengths={
            name: Spread(min(found), median(found), round(fmean(found), 1), max(found))
            for name, found in lengths.items()
            if found
        },
    )


def tally(names: Iterable[str]) -> dict[str, int]:
    """Commonest first, then by name."""
    return dict(Counter(sorted(map(str, names))).most_common())
