"""Compare two charts property by property, pairing panels and series by what they show."""

from dataclasses import dataclass

from msgspec.structs import replace

from visaudit.chart.compare.annotations import check_annotations
from visaudit.chart.compare.axes import check_axes
from visaudit.chart.compare.captions import captions_as_ticks
from visaudit.chart.compare.check import Aspect, Check, check_text
from visaudit.chart.compare.legends import check_legends
from visaudit.chart.compare.pairing import PanelPair, pair_panels
from visaudit.chart.compare.series import check_series
from visaudit.chart.compare.tolerance import EXACT, Tolerance
from visaudit.chart.model import Chart

Difference = Check

__all__ = ["Aspect", "Check", "Comparison", "Difference", "PanelPair", "Tolerance", "compare"]


@dataclass(frozen=True)
class Comparison:
    panels: list[PanelPair]
    checks: list[Check]
    """One for each property of the first chart, and one for each addition in the second."""

    @property
    def differences(self) -> list[Difference]:
        return [check for check in self.checks if not check.holds]


def _layout(chart: Chart) -> str:
    return ", ".join(f"row {p.row + 1} column {p.column + 1}" for p in chart.panels)


def compare(expected: Chart, got: Chart, tolerance: Tolerance = EXACT) -> Comparison:
    expected, got = (
        replace(chart, panels=list(map(captions_as_ticks, chart.panels)))
        for chart in (expected, got)
    )
    pairs = pair_panels(expected, got, tolerance)
    in_place = len(expected.panels) == len(got.panels) and all(
        (pair.expected.row, pair.expected.column) == (pair.got.row, pair.got.column)
        for pair in pairs
    )
    checks = [
        *check_text(Aspect.TITLE, "title", expected.title.text, got.title.text),
        Check(Aspect.PANELS, "panels", in_place, _layout(expected), _layout(got)),
    ]
    for pair in pairs:
        titles = pair.expected.title.text, pair.got.title.text
        checks += check_text(Aspect.TITLE, f"{pair.prefix}panel title", *titles, panel=pair.index)
        checks += check_axes(pair)
        checks += check_series(pair)
    checks += check_legends(expected, got, pairs)
    checks += check_annotations(expected, got, pairs)
    checks += [
        Check(Aspect.SERIES, "unread mark", False, got=mark, added=True)
        for mark in got.unread
        if mark not in expected.unread
    ]
    return Comparison(pairs, checks)
