"""Where each point of the two kinds of plot goes. Across and up are both from 0 to 1."""

import math
from dataclasses import dataclass

from visaudit.benchmark.report.arms import Arm, grouped
from visaudit.benchmark.report.bootstrap import estimate
from visaudit.benchmark.report.formats.grid import Cell
from visaudit.benchmark.report.metrics import COST, METRICS
from visaudit.benchmark.report.report import Report

_NUDGE = 0.012  # So that intervals at one place don't hide each other.


@dataclass(frozen=True)
class Point:
    across: float
    cell: Cell
    where: str


@dataclass(frozen=True)
class Plot:
    title: str
    across: str
    ticks: list[tuple[float, str]]
    lines: list[tuple[str, list[Point]]]
    """Each agent's points."""


def budgets(report: Report) -> list[Plot]:
    table = report.table("budget")
    places = dict(zip(table.groups, _spread(len(table.groups)), strict=True))
    ticks = [(place, group.split()[0]) for group, place in places.items()]
    figures = [f for f in table.figures if f.metric.name in ("recovered", "preserved")]
    plots = []
    for panel in grouped(figures, lambda f: (f.arm.setting(without="budget"), f.metric.name)):
        curves = grouped(panel, lambda figure: figure.arm.agent)
        lines = []
        for number, curve in enumerate(curves):
            nudge = (number - (len(curves) - 1) / 2) * _NUDGE
            points = [Point(places[f.group] + nudge, Cell.showing(f), f.group) for f in curve]
            lines.append((curve[0].arm.agent, points))
        title = f"{panel[0].metric.label}: {panel[0].arm.setting(without='budget')}"
        plots.append(Plot(title, "Budget of turns", ticks, lines))
    return plots


def costs(boards: list[list[Arm]]) -> list[Plot]:
    """On a log scale, with a place at the left for those that bought nothing."""
    prices = {arm: estimate(COST, arm.records) for board in boards for arm in board if arm.metered}
    powers = [math.log10(price.value) for price in prices.values() if price.value]
    if not powers:
        return []
    decades = range(math.floor(min(powers)), math.floor(max(powers)) + 2)
    free, *places = _spread(len(decades) + 1)
    ticks = [(free, "free")]
    ticks += [(x, f"${10.0**n:,.{max(0, -n)}f}") for x, n in zip(places, decades, strict=True)]
    recovered, plots = METRICS["recovered"], []
    for board in boards:
        lines = []
        for number, arm in enumerate(board):
            cell = Cell.measuring(arm, recovered)
            if (
                arm not in prices
                or (price := prices[arm].value) is None
                or cell.estimate.value is None
            ):
                continue
            across = free + (number - (len(board) - 1) / 2) * _NUDGE
            if price:
                across = places[0] + (math.log10(price) - decades[0]) * (places[1] - places[0])
            where = Cell.measuring(arm, COST).text
            lines.append((arm.agent, [Point(across, cell, where)]))
        title = f"Recovered: Track {board[0].rules.track}"
        plots += [Plot(title, "Cost of an episode", ticks, lines)] * bool(lines)
    return plots


def _spread(count: int) -> list[float]:
    return [(number + 0.5) / count for number in range(count)]
