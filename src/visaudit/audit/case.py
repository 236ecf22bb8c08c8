"""What a rule is given: one figure, the script that drew it, and the evidence."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from visaudit.audit.finding import Citation
from visaudit.chart.model import Chart
from visaudit.evidence.summary import Claims, Quote, claims

if TYPE_CHECKING:
    from visaudit.edits import Program
    from visaudit.evidence.table import Table
    from visaudit.evidence.ties import Ties


@dataclass(frozen=True)
class Evidence:
    tables: "dict[str, Table]"
    """By the name under which findings cite them."""
    summary: str = ""
    summary_name: str = "the summary"


@dataclass(frozen=True)
class Case:
    chart: Chart
    evidence: Evidence
    code: str = ""
    """Empty for a live figure."""

    @cached_property
    def claims(self) -> Claims:
        return claims(self.evidence.summary, self.chart)

    @cached_property
    def ties(self) -> "dict[str, Ties]":
        """How the chart's series follow from each table."""
        from visaudit.evidence.ties import tie

        return {name: tie(self.chart, table) for name, table in self.evidence.tables.items()}

    @property
    def program(self) -> "Program":
        """Slow to import, so a rule asks for it only once it has found something."""
        return _parse(self.code)

    def cite(self, quote: Quote) -> Citation:
        return Citation(self.evidence.summary_name, quote.text, quote.line)


@lru_cache(maxsize=4)
def _parse(code: str) -> "Program":
    from visaudit.edits import Program

    return Program(code)
