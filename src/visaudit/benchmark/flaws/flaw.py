"""What every flaw provides, and what it is given."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from random import Random

from visaudit.chart import Category, Chart


@dataclass(frozen=True, kw_only=True)
class Subject:
    """A script about to receive a flaw. It may hold others already."""

    code: str
    chart: Chart
    """What `code` draws."""
    reference: Chart
    """What the source drew, before any flaw."""
    table: str
    summary: str


@dataclass(frozen=True)
class Admitted:
    evidence: str
    """The words of the summary, or the cells of the table, that the flawed chart contradicts."""


@dataclass(frozen=True)
class Refused:
    reason: str
    """One of a few fixed phrases, so that refusals can be counted."""


Verdict = Admitted | Refused


@dataclass(frozen=True, kw_only=True)
class Flaw:
    """None of these functions runs a script."""

    category: Category
    prompt: str | None
    """The category's own rules, for a model that injects it. None where it is never left to one."""
    declines: Callable[[Subject], str | None]
    """Why the flaw can't fit this subject, if the reading and the evidence already tell."""
    candidates: Callable[[Subject, Random], Iterator[str]]
    """Scripts that may hold the flaw, likeliest first. Some fail or change too much."""
    admits: Callable[[Subject, Chart], Verdict]
    """Whether the step from the subject's chart to this one is such a flaw, visible, and
    repairable from the evidence."""
