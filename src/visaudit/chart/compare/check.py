"""The verdict on one property."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from visaudit.chart.text import plain, same_text


class Aspect(StrEnum):
    TITLE = "title"
    PANELS = "panels"
    AXIS_LABEL = "axis label"
    AXIS_SCALE = "axis scale"
    LIMITS = "limits"
    CATEGORIES = "categories"
    LEGEND = "legend"
    SERIES = "series"
    """Any property of a series that was lost or added."""
    NAME = "name"
    KIND = "kind"
    VALUES = "values"
    OFFSETS = "stack offsets"
    ERRORS = "error bars"
    SIZES = "sizes"
    COLOR = "colour"
    STYLE = "style"
    ANNOTATION = "annotation"


@dataclass(frozen=True)
class Check:
    aspect: Aspect
    where: str
    """The property's name. Those of the first chart are unique, whatever it is compared with."""
    holds: bool
    expected: str = ""
    got: str = ""
    panel: int | None = None
    series: int | None = None
    """Indexes into the first chart."""
    axis: str = ""
    part: str = ""
    """Which property it is, where the aspect alone doesn't say."""
    added: bool = False
    """Whether it is something that the first chart lacks."""
    derived: bool = False
    """Whether it follows from other properties, as automatic limits and value labels do."""


def check_text(
    aspect: Aspect, where: str, expected: str, got: str, **place: Any
) -> Iterator[Check]:
    if expected or got:
        holds = same_text(expected, got)
        yield Check(aspect, where, holds, plain(expected), plain(got), added=not expected, **place)
