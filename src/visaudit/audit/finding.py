"""What a rule has to say: a flaw that it found, a thing that it verified, or a doubt."""

from dataclasses import dataclass, field
from typing import Any

from visaudit.chart.flaws import Category
from visaudit.chart.model import Origin, Span


@dataclass(frozen=True)
class Citation:
    """What the evidence says, and where."""

    source: str
    """The name of the table or the summary."""
    says: str
    line: int | None = None


@dataclass(frozen=True)
class Finding:
    category: Category
    subject: str
    """What is wrong, such as `the title`. It stays the same until that is repaired."""
    message: str
    """One sentence: what the chart shows, and what the evidence says instead."""
    origin: Origin = ()
    """The code to blame, likeliest first."""
    citations: tuple[Citation, ...] = ()
    figure: int = 0
    """Which of the script's figures, from 0."""
    detail: Any = field(default=None, compare=False, repr=False)
    """Whatever its rule needs in order to repair it."""
    may_follow: tuple[Category, ...] = ()
    """Flaws that would explain this one. While one of them stands, this is only a doubt."""

    @property
    def span(self) -> Span | None:
        return self.origin[0] if self.origin else None

    @property
    def line(self) -> int | None:
        return self.origin[0].line if self.origin else None


@dataclass(frozen=True)
class Verified:
    """Something that agrees with the evidence."""

    category: Category
    message: str
    figure: int = 0


@dataclass(frozen=True)
class Doubt:
    """Something that the evidence doesn't settle."""

    category: Category | None
    message: str
    figure: int = 0


Remark = Finding | Verified | Doubt
