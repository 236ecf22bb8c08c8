"""A table as arrays: keys to group its rows by, and measures to derive values from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from visaudit.evidence.table import Column, Table
from visaudit.evidence.ties.dates import Days, days_of, part_of
from visaudit.evidence.ties.shown import Floats, Ints

MAX_GROUPS = 400
MAX_GROUPING_KEYS = 8
MAX_MELTED_CELLS = 4_000_000
HEADER = ""
"""The name of the key whose levels are the table's headers."""


@dataclass(eq=False)
class Key:
    name: str
    cells: Sequence[str]
    numbers: Floats | None = None
    derived: bool = False

    @classmethod
    def coded(cls, name: str, levels: list[str], codes: Ints, derived: bool = False) -> "Key":
        """One that is known by its codes, so that no row needs a text of its own."""
        key = cls(name, levels, None, derived)
        key.__dict__.update(levels=levels, codes=codes)
        return key

    @cached_property
    def levels(self) -> list[str]:
        return list(dict.fromkeys(self.cells))

    @cached_property
    def codes(self) -> Ints:
        index = {level: code for code, level in enumerate(self.levels)}
        return np.fromiter(map(index.__getitem__, self.cells), np.intp, len(self.cells))

    def at(self, row: int) -> str:
        return self.levels[int(self.codes[row])]

    @cached_property
    def is_small(self) -> bool:
        return len(set(self.cells[: 4 * MAX_GROUPS])) <= MAX_GROUPS >= len(self.levels)

    @cached_property
    def days(self) -> list[Days]:
        """Each row's date: two readings where day and month could be either way round."""
        if self.numbers is not None or not days_of([cell for cell in self.cells[:9] if cell]):
            return []
        return [reading[self.codes] for reading in days_of(self.levels)]


def _ranked(codes: Ints) -> tuple[Ints, Ints]:
    """Each code's rank among those that occur, and the first row of each: counted, not sorted."""
    if codes.max() > 4 * len(codes):
        _, firsts, ranks = np.unique(codes, return_index=True, return_inverse=True)
        return ranks, firsts
    firsts = np.full(codes.max() + 1, -1)
    firsts[codes[::-1]] = np.arange(len(codes))[::-1]
    return (np.cumsum(firsts >= 0) - 1)[codes], firsts[firsts >= 0]


@dataclass(eq=False)
class Grouping:
    """The rows, split by the levels of some keys."""

    keys: tuple[Key, ...]
    codes: Ints
    first_rows: Ints

    @classmethod
    def by(cls, keys: tuple[Key, ...], size: int) -> "Grouping":
        if not keys:
            return cls(keys, np.zeros(size, np.intp), np.zeros(1, np.intp))
        mixed = np.ravel_multi_index([k.codes for k in keys], [len(k.levels) for k in keys])
        return cls(keys, *_ranked(np.asarray(mixed)))

    def __len__(self) -> int:
        return len(self.first_rows)

    @cached_property
    def rows(self) -> list[Ints]:
        order = np.argsort(self.codes, kind="stable")
        return np.split(order, np.cumsum(np.bincount(self.codes))[:-1])

    def where(self, group: int) -> tuple[tuple[str, str], ...]:
        return tuple((key.name, key.at(self.first_rows[group])) for key in self.keys)


@dataclass(eq=False)
class Frame:
    table: Table
    keys: list[Key]
    columns: list[Column]
    """The table's columns of numbers."""
    data: Floats
    """A row for each measure: those columns or, melted, all of them end to end."""
    table_rows: Ints
    melted: bool = False
    _groupings: dict[tuple[Key, ...], Grouping] = field(default_factory=dict)

    @classmethod
    def of(cls, table: Table, with_totals: bool) -> "Frame":
        skipped = {} if with_totals else table.totals
        rows = np.delete(np.arange(len(table)), list(skipped))
        keys = []
        for column in table.columns:
            cells = [column.cells[row] for row in rows.tolist()] if skipped else column.cells
            numbers = None if column.numbers is None else np.array(column.numbers, float)[rows]
            keys.append(Key(column.name, cells, numbers))
        measures = [key.numbers for key in keys if key.numbers is not None]
        columns = [column for column in table.columns if column.numbers is not None]
        data = np.array(measures).reshape(len(columns), len(rows))
        return cls(table, [*keys, *_derived_keys(keys)], columns, data, rows)

    def __len__(self) -> int:
        return len(self.table_rows)

    @cached_property
    def names(self) -> list[tuple[str, ...]]:
        return [()] if self.melted else [(column.name,) for column in self.columns]

    @cached_property
    def precision(self) -> Floats:
        each = [column.precision for column in self.columns]
        return np.array([float(np.median(each))] if self.melted else each)

    @cached_property
    def melt(self) -> "Frame | None":
        """The same numbers in one column, with their headers as a key."""
        count = len(self.columns)
        if self.melted or count < 2 or self.data.size > MAX_MELTED_CELLS:
            return None
        places = np.repeat(np.arange(count), len(self))
        keys = [Key.coded(HEADER, [column.name for column in self.columns], places)]
        for key in (key for key in self.keys if key.numbers is None or key is self.keys[0]):
            keys.append(Key.coded(key.name, key.levels, np.tile(key.codes, count), key.derived))
        rows = np.tile(self.table_rows, count)
        return Frame(self.table, keys, self.columns, self.data.reshape(1, -1), rows, melted=True)

    def levels_of(self, name: str) -> list[str]:
        """A key's levels or, for `HEADER`, the headers."""
        named = (key.levels for key in self.keys if key.name == name != HEADER)
        return next(named, [column.name for column in self.columns])

    def rows_of(self, where: Iterable[tuple[str, str]]) -> NDArray[np.bool_]:
        """Those in which each key has its level. Any that the frame lacks picks nothing out."""
        inside, keys = np.ones(len(self), bool), {key.name: key for key in self.keys}
        for name, level in where:
            if name in keys and level in keys[name].levels:
                inside &= keys[name].codes == keys[name].levels.index(level)
        return inside

    def views(self) -> Iterator["Frame"]:
        yield self
        if self.melt:
            yield self.melt

    @cached_property
    def grouping_keys(self) -> list[Key]:
        """Those that could name series or panels: words first."""

        def groups(key: Key) -> bool:
            most = len(self) // (1 if key.numbers is None else 2)
            return key.is_small and 1 < len(key.levels) <= most

        found = sorted(filter(groups, self.keys), key=lambda k: (k.derived, k.numbers is not None))
        return found[:MAX_GROUPING_KEYS]

    def groupings(self, depth: int, without: Key | None = None) -> Iterable[Grouping]:
        """Every split by so many keys."""
        keys = [key for key in self.grouping_keys if key is not without]
        for chosen in combinations(keys[: MAX_GROUPING_KEYS - depth], depth):
            if chosen not in self._groupings:
                self._groupings[chosen] = Grouping.by(chosen, len(self))
            grouping = self._groupings[chosen]
            finer = depth < 2 or len(grouping) > max(len(key.levels) for key in chosen)
            if finer and len(grouping) <= 5 * MAX_GROUPS:
                yield grouping


def _by_years(name: str, years: Floats, suffix: str = "") -> Key:
    whole = np.nan_to_num(years).astype(np.intp)
    codes, firsts = _ranked(whole - whole.min())
    return Key.coded(name, [f"{year:.0f}{suffix}" for year in years[firsts]], codes, derived=True)


def _derived_keys(keys: list[Key]) -> Iterable[Key]:
    for key in keys:
        years = key.numbers
        if key.days:
            years = part_of(key.days[0], "year")
            yield _by_years(f"the year of {key.name}", years)
        if years is not None and len(years) > 9 and np.all((years > 1500) & (years < 2200)):
            yield _by_years(f"the decade of {key.name}", years // 10 * 10, "s")
