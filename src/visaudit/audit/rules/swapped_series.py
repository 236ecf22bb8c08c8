"""Two series are drawn with each other's values.

Each shows the numbers that the table has under the other's name, while the colours that the
summary states, and the axes, go with the names. A candle's open and close count as two series,
and so do the x and y of a scatter.
"""

from collections.abc import Iterator

from visaudit.audit.case import Case
from visaudit.audit.data.swapping import intends, remarks, repairs
from visaudit.audit.data.transposing import transposals
from visaudit.audit.finding import Remark
from visaudit.chart.flaws import Category

__all__ = ["find", "intends", "repairs"]


def find(case: Case) -> Iterator[Remark]:
    yield from transposals(case)
    yield from remarks(case, Category.SWAPPED_SERIES, "their values are exchanged")
