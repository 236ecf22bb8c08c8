"""The headers of the columns that an axis plots."""

import re
from dataclasses import dataclass

from visaudit.audit.case import Case
from visaudit.audit.finding import Citation
from visaudit.chart.model import Panel
from visaudit.evidence.summary.vocabulary import GENERIC
from visaudit.evidence.summary.words import akin, same_words, split_unit, stems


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

    def resembles(self, text: str) -> bool:
        """Whether it shares a word with the text, or the start of one."""
        return any(
            akin(own, word) or (len(own) > 2 and word.startswith(own))
            for own in stems(split_unit(self.name)[0])
            for word in stems(split_unit(text)[0])
        )


def headers(case: Case, panel: Panel, key: str) -> list[Header]:
    found = []
    for table, ties in case.ties.items():
        for tie in ties.tied:
            shown, derivation = tie.shown, tie.derivation
            series = shown.series[0]
            if case.chart.panels[shown.panel] is not panel:
                continue
            if key == (series.value_axis if shown.is_main else None) or (
                shown.channel == "position" and key == series.position_axis
            ):
                # In a wide table, a header names a series and not what is measured.
                names = (
                    []
                    if same_words(shown.name, "".join(derivation.columns))
                    else derivation.columns
                )
                plain = len(names) == 1 and not derivation.steps and derivation.scale == 1
                found += [Header(name, table, plain) for name in names]
            if shown.is_main and key == series.position_axis and derivation.key:
                found.append(Header(derivation.key, table))
    return list(dict.fromkeys(found))
