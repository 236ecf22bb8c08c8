"""Tie what a chart shows to the table that it was derived from.

`shown` lists the chart's runs of numbers. For each, `search` tries what analysts derive
(`candidates`, `samples`, `histograms`) and keeps the derivation that `fit` finds least likely to be
a coincidence. `swaps` and `absent` then compare the ties with each other and with the table.
"""

import numpy as np

from visaudit.chart.model import Chart
from visaudit.evidence.table import Table
from visaudit.evidence.ties.absent import find_absent
from visaudit.evidence.ties.records import Absent, Cell, Derivation, Label, Swap, Tie, Ties
from visaudit.evidence.ties.shown import Shown
from visaudit.evidence.ties.swaps import find_swaps
from visaudit.evidence.ties.tying import tie_all

__all__ = ["Absent", "Cell", "Derivation", "Label", "Shown", "Swap", "Tie", "Ties", "tie"]


def tie(chart: Chart, table: Table) -> Ties:
    with np.errstate(all="ignore"):  # Most candidates are nonsense, such as a division by zero.
        tied, untied = tie_all(chart, table)
    return Ties(tied, untied, find_swaps(tied), find_absent(chart, tied))
