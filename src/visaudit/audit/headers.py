"""The headers of the columns that an axis plots."""

import re
from dataclasses import dataclass

from visaudit.audit.case import Case
from visaudit.audit.finding import Citation
from visaudit.chart.model import Panel
from visaudit.evidence.summary.words import akin, split_unit, stems


@dataclass(frozen=True)
class Header:
    name: str
    table: str

    @property
    def citation(self) -> Citation:
        return Citation(self.table, f"the plotted column is headed “{self.name}”", 1)

    @property
    def reads_as_label(self) -> bool:
        """Whether it was written for readers, as `temp_c` and `2024` weren't."""
        return bool(re.match(r"[A-Z][a-z]{2}", self.name)) and "_" not in self.name

    def resembles(self, text: str) -> bool:
        """Whether it shares a word with the text, or the start of one."""
        return any(
            akin(own, word) or (len(own) > 2 and word.startswith(own))
            for own in stems(split_unit(self.name)[0])
            for word in stems(split_unit(text)[0])
        )


def headers(case: Case, panel: Panel, key: str) -> list[Header]:
    return []
