"""Candidate scripts that give marks the colour that a summary states."""

import ast
from collections.abc import Iterator
from itertools import islice

from visaudit.audit.case import Case
from visaudit.audit.painted import Painted
from visaudit.audit.scales import PALETTES, palettes_for, scales_for
from visaudit.chart.color import SAME, distance
from visaudit.chart.color_words import color_for
from visaudit.chart.model import Series
from visaudit.edits import recolor, repaint, rescale
from visaudit.edits.colors import SCALE_KEYWORDS
from visaudit.edits.details import paint_part, paint_swatches
from visaudit.edits.notation import color_of
from visaudit.edits.syntax import settings, string


def rescalings(case: Case, series: Series, words: list[str]) -> Iterator[str]:
    program = case.program
    spelled = list(filter(None, map(color_of, program.feeding(series.origin))))
    for end in (-1, 0):  # The script may spell out both ends.
        if any(distance(color, series.color_scale[end]) < 1 for color in spelled):
            yield from islice(
                recolor(program, series.origin, series.color_scale[end], words[end]), 1
            )
    for scale in scales_for(words):
        yield from rescale(case.program, series.origin, scale)


def reversals(case: Case, series: Series) -> Iterator[str]:
    """The same named scale, the other way round."""
    program = case.program
    for name, given in settings(program.nearest_first(series.origin)):
        if name == "reversescale":
            yield program.delete(given)
        for node in program.behind(given) if name.endswith(SCALE_KEYWORDS) else ():
            old = node.attr if isinstance(node, ast.Attribute) else string(node)
            if old and isinstance(node, ast.expr):
                respell = program.renaming if isinstance(node, ast.Attribute) else program.rewording
                yield program.apply([respell(node, old[:-2] if old.endswith("_r") else f"{old}_r")])


def repaintings(case: Case, items: list[Painted], word: str) -> Iterator[str]:
    first, program = items[0], case.program
    origin = first.series.origin
    lesser = first.accent or "swatch" in first.parts
    if not lesser:
        yield from _other_palettes(case, first.series)
    if first.accent:
        yield from islice(recolor(program, origin, first.color, word), 1)
        yield from paint_part(
            program, origin, first.accent, word if word.isalpha() else color_for(word)
        )
    spelled = _as_spelled(case, first)
    if lesser or len(items) > 1 or spelled != first.color:
        yield from islice(recolor(program, origin, spelled, word), 6 if lesser else 3)
    if not lesser:
        yield from repaint(program, case.chart, first.series, word, first.color)
    for legend in case.chart.legends if "swatch" in first.parts else ():
        if all(entry.swatch == "patch" for entry in legend.entries):
            colors = {entry.text: entry.color for entry in legend.entries}
            yield from paint_swatches(program, origin, colors | {first.name: color_for(word)})


def _as_spelled(case: Case, item: Painted) -> str:
    """The script's nearest colour, since seaborn dulls the one that it is given."""
    spelled = filter(None, map(color_of, case.program.feeding(item.series.origin)))
    nearest = min(spelled, key=lambda color: distance(color, item.color), default=item.color)
    return nearest if 1 <= distance(nearest, item.color) <= SAME else item.color


def _other_palettes(case: Case, series: Series) -> Iterator[str]:
    """Where the colours come from a named palette, it may simply be the wrong one."""
    program = case.program
    words = list(dict.fromkeys(claim.word for claim in case.claims.colors if claim.subject))
    for node in program.feeding(series.origin) if len(words) > 1 else ():
        name = node.attr if isinstance(node, ast.Attribute) else string(node)
        for other in palettes_for(words) if name in PALETTES else ():
            if other != name and isinstance(node, ast.expr):
                respell = program.renaming if isinstance(node, ast.Attribute) else program.rewording
                yield program.apply([respell(node, other)])
