"""What changes single numbers after a script has read them."""

import ast
import math
from typing import NamedTuple

from visaudit.chart.text import as_number
from visaudit.edits.numbers import UNITS
from visaudit.edits.program import Program
from visaudit.edits.syntax import number, string
from visaudit.edits.undoing import Step, rewritings
from visaudit.evidence.ties import Tie


class Override(NamedTuple):
    step: Step
    spells_it: bool
    """Whether it holds the wrong number itself, or what turns the right one into it."""
    is_likely: bool


def _numbers(parts: list[ast.AST]) -> list[float]:
    """The csv module's cells are numbers in quotation marks."""
    nodes = [node for part in parts for node in ast.walk(part)]
    quoted = (as_number(string(node) or "") for node in nodes)
    found = [*map(number, nodes), *(one.value for one in quoted if one)]
    return [value for value in found if value is not None]


def overrides(program: Program, tie: Tie) -> list[Override]:
    """Likeliest first."""
    marks = tie.wrong[:20]
    pairs = list(zip(tie.shown.values[marks].tolist(), tie.expected[marks].tolist(), strict=True))
    clues = [
        value * unit for got, wanted in pairs for value in (got, got - wanted) for unit in UNITS
    ]
    clues += [got / wanted for got, wanted in pairs if wanted]
    found = []
    for step in rewritings(program, tie.shown.series_at(marks[0]).origin):
        held = _numbers(step.parts)
        is_short = 0 < len(held) <= 2 * len(marks) + 3  # A longer one is data.
        spells_it = is_short and any(math.isclose(a, b, rel_tol=0.01) for a in held for b in clues)
        found.append(Override(step, spells_it, spells_it or (is_short and step.is_statement)))
    return sorted(found, key=lambda one: (not one.spells_it, not one.is_likely))
