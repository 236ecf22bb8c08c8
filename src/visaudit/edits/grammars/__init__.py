"""Altair's and plotnine's own ways to make each change. The operations turn here first."""

import ast
from collections.abc import Iterator
from typing import Protocol

from visaudit.chart import Axis, Chart, Origin, Panel, Series
from visaudit.edits.grammars import altair, plotnine
from visaudit.edits.program import Change, Program

Changes = Iterator[Change]


class Grammar(Protocol):
    def limiting(
        self, program: Program, panel: Panel, key: str, low: float, high: float
    ) -> Changes: ...

    def freeing(self, program: Program, axis: Axis) -> Changes: ...

    def labelling(self, program: Program, panel: Panel, key: str, text: str) -> Changes: ...

    def titling(self, program: Program, chart: Chart, text: str) -> Changes: ...

    def hiding_legend(self, program: Program, chart: Chart) -> Changes: ...

    def showing_legend(self, program: Program, chart: Chart) -> Changes: ...

    def renaming(self, program: Program, chart: Chart, names: dict[str, str]) -> Changes: ...

    def exchanging(self, program: Program, a: Series, b: Series) -> Changes:
        """Draw each series with the other's field, or undo what crosses them."""

    def uncalculating(self, program: Program, origin: Origin) -> Changes:
        """Take out a step in which the chart itself rewrites its data."""

    def dotting(self, program: Program) -> Changes:
        """Put markers on the lines."""

    def copying(self, program: Program, model: Series, words: dict[str, str]) -> Changes:
        """Add a layer like the model's own, with these words replaced."""

    def listing(self, program: Program, drawn: list[Series], name: str, color: str) -> Changes:
        """Add a group to a scale that lists only those that are drawn."""

    def relayering(self, program: Program, drawn: Series) -> Changes:
        """Add a layer that the script makes and never uses."""

    def painting(self, program: Program, series: Series, colors: dict[str, str]) -> Changes:
        """`colors` gives each group its colour. A series that is in no group goes by ""."""

    def rescaling(self, program: Program, origin: Origin, scale: str) -> Changes: ...

    def frames(self, program: Program, series: Series) -> Iterator[tuple[ast.expr, list[str]]]:
        """The data frames behind a series, each with the columns that divide it."""


_GRAMMARS: dict[str, Grammar] = {"altair": altair, "plotnine": plotnine}


def grammar_of(program: Program, chart: Chart | None = None) -> Grammar | None:
    """The chart's library or, with no chart at hand, the one that the script imports."""
    names = [chart.library] if chart else [name.partition(".")[0] for name in program.imports]
    return next((_GRAMMARS[name] for name in names if name in _GRAMMARS), None)
