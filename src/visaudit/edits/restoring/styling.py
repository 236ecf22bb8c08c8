"""Give a copy of a series' code the colour, marker and dash that are stated for another."""

import ast
import re
from collections.abc import Iterator

from visaudit.chart import Kind, Series
from visaudit.edits.canvas import family_of
from visaudit.edits.colors import color_literals
from visaudit.edits.notation import FORMAT, color_of, plain_notation, written_like
from visaudit.edits.program import Program
from visaudit.edits.restoring.records import Look
from visaudit.edits.source import Edit
from visaudit.edits.syntax import called, keyword, string

MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "star": "*", "x": "x"}
DASHES = {"dashed": "--", "dotted": ":", "solid": "-"}
PLOTLY_DASHES = {"dashed": "dash", "dotted": "dot", "solid": "solid"}
_STYLE = re.compile(r"([o^vsD*xd+pP.]?)(--|-\.|-|:)?([o^vsD*xd+pP]?)")


def _symbol(marker: str) -> str:
    return marker.replace("triangle", "triangle-up")


def _format(program: Program, node: ast.AST, look: Look) -> Edit | None:
    """A format string, such as `ro--`, that follows a call's data."""
    old, call = string(node) or "", program.parents[node]
    if not isinstance(call, ast.Call) or node not in call.args[1:] or not old:
        return None
    painted = FORMAT.fullmatch(old)
    if not (style := _STYLE.fullmatch(FORMAT.sub(r"\1\3", old) if painted else old)):
        return None
    text = MARKERS.get(look.marker, style[1] + style[3]) + DASHES.get(look.dash, style[2] or "")
    letter = written_like("k", look.color) if painted else ""
    if letter and len(letter) > 1:
        edit = program.rewording(node, text or "-")
        return edit._replace(
            text=f"{edit.text}, color={program.literal(plain_notation(look.color))}"
        )
    return program.rewording(node, (letter or "") + text)


def _literals(
    program: Program, parts: list[ast.AST], series: Series, look: Look
) -> Iterator[tuple[str, Edit]]:
    """The model's own marker and dash, wherever they are spelt."""
    marker = series.marker.partition("-")[0]
    for node in parts:
        text = string(node)
        if text and (edit := _format(program, node, look)):
            yield from (("marker", edit), ("dash", edit))
        elif text and look.marker and text in (MARKERS.get(marker), series.marker):
            new = MARKERS[look.marker] if len(text) == 1 else _symbol(look.marker)
            yield "marker", program.rewording(node, new)
        elif text and look.dash and text in (*DASHES.values(), *DASHES, *PLOTLY_DASHES.values()):
            is_plotly = getattr(program.parents[node], "arg", "") in ("dash", "line_dash")
            yield (
                "dash",
                program.rewording(node, (PLOTLY_DASHES if is_plotly else DASHES)[look.dash]),
            )


def _keywords(
    program: Program, parts: list[ast.AST], series: Series, look: Look, spelt: set[str]
) -> Iterator[Edit]:
    calls = [node for node in parts if isinstance(node, ast.Call)]
    drawing = [call for call in program.calls(series.origin)[:1] if call in calls]
    styles = [call for call in calls if called(call) == "dict" and keyword(call, "color")]
    for call in (
        (drawing or styles)[:1] if series.kind in (Kind.LINE, Kind.STEP, Kind.SCATTER) else ()
    ):
        plotly = family_of(program, call) == "traces"
        if look.dash not in ("", series.dash or "solid") and "dash" not in spelt:
            name, dashes = ("line_dash", PLOTLY_DASHES) if plotly else ("linestyle", DASHES)
            yield program.setting(call, name, program.literal(dashes[look.dash]))
        if not series.marker.startswith(look.marker) and "marker" not in spelt:
            name, new = (
                ("marker_symbol", _symbol(look.marker))
                if plotly
                else ("marker", MARKERS[look.marker])
            )
            yield program.setting(call, name, program.literal(new))


def recoloring(program: Program, node: ast.AST, color: str) -> Edit:
    old = string(node)
    new = written_like(old, color) if old else None
    return program.rewording(node, new or plain_notation(color))


def restyling(program: Program, parts: list[ast.AST], series: Series, look: Look) -> list[Edit]:
    """Where two touch the same text, the first counts."""
    literals = list(_literals(program, parts, series, look))
    colors = color_literals(program, parts, series.color) if series.color else []
    # An entry of a palette may be a neighbour's colour.
    colors = colors or [node for node in parts[:2] if len(parts) <= 2 and color_of(node)][-1:]
    return [
        *(edit for _, edit in literals),
        *(recoloring(program, node, look.color) for node in colors),
        *_keywords(program, parts, series, look, {what for what, _ in literals}),
    ]
