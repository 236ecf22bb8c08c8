"""A series as the table has it, which is how its traces in a script are known."""

from dataclasses import dataclass

from visaudit.chart import Kind, Series


@dataclass(frozen=True)
class Member:
    words: tuple[str, ...]
    """Its name, what the table calls it, and any further headers of its own."""
    runs: tuple[tuple[str | float | None, ...], ...]
    """Its cells, a run for each column. Words and runs pair up from one member to another."""
    series: Series | None = None


@dataclass(frozen=True)
class Missing:
    member: Member
    color: str
    """A colour, or a word for one."""
    before: bool = False
    """Whether it belongs before its model, not after."""
    kind: Kind | None = None
    marker: str = ""
    dash: str = ""
