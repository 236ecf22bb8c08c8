"""The headers of the columns that an axis plots."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from visaudit.audit.case import Case
from visaudit.audit.finding import Citation
from visaudit.chart.model import Kind, Panel
from visaudit.evidence.summary.vocabulary import GENERIC
from visaudit.evidence.summary.words import akin, same_words, split_unit, stems

if TYPE_CHECKING:
    from visaudit.evidence.ties import Tie


@dataclass(frozen=True)
class Header:
    name: str
    table: str
    as_it_is: bool = True
    """Whether the axis shows the column's own numbers."""

    @property
    def citation(self) -> Citation:
        return Citation(self.table, f"the plotted column is headed “{self.name}”", 1)

    @property
    def reads_as_label(self) -> bool:
        """Whether it was written for readers, as `temp_c` and `2024` weren't."""
        telling = not GENERIC.issuperset(stems(self.name))
        return (
            self.as_it_is
            and telling
            and bool(re.match(r"[A-Z][a-z]{2}", self.name))
            and "_" not in self.name
        )

    @property
    def is_words(self) -> bool:
        return bool(re.fullmatch(r"[A-Za-z]{4,}(?:[ _][a-z]{2,})*", self.name))

    @property
    def label(self) -> str:
        """As it would stand on an axis."""
        return self.name if self.reads_as_label else self.name.replace("_", " ").capitalize()

    def likeness(self, text: str) -> int:
        """How many words it shares with the text, or the starts of them."""
        words = stems(split_unit(text)[0])
        return sum(
            any(akin(own, word) or (len(own) > 2 and word.startswith(own)) for word in words)
            for own in stems(split_unit(self.name)[0])
        )

    def resembles(self, text: str) -> bool:
        return bool(self.likeness(text))


def headers(case: Case, panel: Panel, key: str) -> list[Header]:
    found = [
        Header(name, table, as_it_is)
        for table, ties in case.ties.items()
        for tie in ties.tied
        if case.chart.panels[tie.shown.panel] is panel
        for axis, name, as_it_is in _columns(tie)
        if axis == key and name
    ]
    return list(dict.fromkeys(found))


def _columns(tie: "Tie") -> Iterator[tuple[str, str, bool]]:
    """Each axis's column, and whether the axis shows that column's own numbers."""
    shown, derivation, series = tie.shown, tie.derivation, tie.shown.series[0]
    along = shown.channel == "position" or series.kind is Kind.HISTOGRAM
    plain = len(derivation.columns) == 1 and not derivation.steps and derivation.scale == 1
    # In a wide table, a header names a series and not what is measured.
    if (shown.is_main or along) and not same_words(shown.name, "".join(derivation.columns)):
        for name in derivation.columns:
            yield series.position_axis if along else series.value_axis, name, plain
    if shown.is_main and not along:
        yield series.position_axis, derivation.key or "", True
    if shown.is_main and series.named_by == "tick":
        axis = series.y_axis if series.value_axis == "color" else series.position_axis
        yield from ((axis, key, True) for key, text in tie.labels if same_words(text, series.name))
