"""A source is a correct chart. An instance is that chart with up to three flaws in its script."""

from enum import StrEnum

import msgspec

from visaudit.benchmark.formats import checksum
from visaudit.chart import Category

SCRIPT, TABLE, SUMMARY = "chart.py", "data.csv", "summary.txt"


class Split(StrEnum):
    TRAIN = "train"
    TEST = "test"


class Source(msgspec.Struct, frozen=True, kw_only=True):
    """A script, its table and its summary, all three in agreement."""

    id: str
    code: str
    table: str
    summary: str
    chart_type: str
    library: str
    split: Split = Split.TEST
    credit: str = ""
    """Who made the data. Empty where it is invented."""
    licence: str = ""


class Instance(msgspec.Struct, frozen=True, kw_only=True):
    """Agents may see `id`, `code`, and the source's table and summary. The rest is the key."""

    id: str
    code: str
    """The initial script."""
    source: Source
    flaws: tuple[Category, ...] = ()
    """In the order of their injection. A correct chart has none."""
    reads_table: bool = False
    """Whether the initial script needs data.csv in order to run."""


def opaque_id(*visible: str) -> str:
    """A stable id. Made only from texts that an agent sees anyway, it gives nothing away."""
    return checksum(msgspec.json.encode(visible))[:12]
