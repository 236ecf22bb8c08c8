"""A series as the table has it, which is how its traces in a script are known."""

from dataclasses import dataclass

from visaudit.chart import Kind, Series

Cell = str | float | None


@dataclass(frozen=True)
class Member:
    words: tuple[str, ...]
    """Its name, what the table calls it, and any further headers of its own."""
    runs: tuple[tuple[Cell, ...], ...]
    """Its cells, a run for each column. Words and runs pair up from one member to another."""
    rows: int
    series: Series | None = None


@dataclass(frozen=True)
class Drawn:
    """The siblings of a missing series."""

    series: list[Series]
    labels: frozenset[str]
    """What the table calls them."""
    ranks: list[int]
    """Where it may stand among them, likeliest first."""


@dataclass(frozen=True)
class Look:
    color: str
    """A colour, or a word for one."""
    kind: Kind | None = None
    marker: str = ""
    dash: str = ""
    axis: str = ""
    """`y2`, where it is said to be on a second axis that the chart lacks."""


@dataclass(frozen=True)
class Missing:
    member: Member
    look: Look
    before: bool = False
    """Whether it belongs before its model, not after."""
    unit: str = ""
    """What turns its cells into the units of an axis of its own, such as ` / 1000`."""
    is_derived: bool = False
    """Whether its column is only what it is worked out from."""
