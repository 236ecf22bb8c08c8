"""Changes to a plotnine plot's scales, legends, texts and colours."""

import ast
from collections.abc import Iterator

from visaudit.chart import Axis, Chart, Kind, Origin, Panel, Series
from visaudit.edits.grammars.common import (
    ends_of,
    extending,
    idle_layers,
    origin_on,
    reworded,
    written_limits,
)
from visaudit.edits.grammars.terms import (
    adding,
    appending_term,
    following,
    naming,
    removing_term,
    replacing_term,
    terms,
    without,
)
from visaudit.edits.program import Change, Program
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, is_constant, keyword, string

_KEYED = ("color", "colour", "fill", "shape", "linetype")
_STROKED = (Kind.LINE, Kind.STEP, Kind.SCATTER, Kind.SEGMENT)


def _aesthetic(program: Program, origin: Origin, key: str) -> str:
    """The aesthetic that an axis shows."""
    flipped = bool(terms(program, origin, "coord_flip"))
    return "xy"[(key[0] == "y") != flipped]


def _given_limits(call: ast.Call, letter: str) -> ast.keyword | None:
    return keyword(call, "limits", f"{letter}lim", *([letter] if called(call) == "lims" else []))


def limiting(program: Program, panel: Panel, key: str, low: float, high: float) -> Iterator[Change]:
    axis, origin = panel.axes[key], origin_on(panel, key)
    letter = _aesthetic(program, origin, key)
    call = next(iter(program.calls(axis.limits_origin)), None)
    given = _given_limits(call, letter) if call else None
    old = ends_of(program, given.value) if given else call.args if call else []
    old = ends_of(program, old[0]) if len(old) == 1 else old
    for ends in written_limits(program, axis, low, high, old):
        if axis.scale == "date":
            ends = [f"{program.imports.get('pandas', 'pd')}.Timestamp({end})" for end in ends]
        pair = f"({', '.join(ends)})"
        if given:
            yield [program.replacing(given.value, pair)]
        elif call and called(call) in ("xlim", "ylim"):
            yield [Edit(program.end(call.func), program.end(call), pair)]
        elif coords := terms(program, origin, "coord_.*"):
            yield [program.setting(coords[0], f"{letter}lim", pair)]
        else:  # Unlike a scale's limits, these drop no rows.
            yield adding(program, origin, "coord_cartesian", f"{letter}lim={pair}")


def freeing(program: Program, axis: Axis) -> Iterator[Change]:
    for call in program.calls(axis.limits_origin)[:1]:
        if called(call) in ("xlim", "ylim"):
            yield removing_term(program, call)
        for given in dict.fromkeys(filter(None, (_given_limits(call, c) for c in "yx"))):
            yield without(program, call, given)


def _labelling(program: Program, origin: Origin, name: str, text: str) -> Iterator[Change]:
    for call in terms(program, origin, "labs")[:1]:
        yield [program.setting(call, name, text)]
    yield adding(program, origin, "labs", f"{name}={text}")


def labelling(program: Program, panel: Panel, key: str, text: str) -> Iterator[Change]:
    origin = origin_on(panel, key)
    for name in ("fill", "color") if key == "color" else _aesthetic(program, origin, key):
        yield from _labelling(program, origin, name, text)


def titling(program: Program, chart: Chart, text: str) -> Iterator[Change]:
    yield from _labelling(program, origin_on(chart.panels[0], "y"), "title", text)


def hiding_legend(program: Program, chart: Chart) -> Iterator[Change]:
    origin, none = origin_on(chart.panels[0], "y"), program.literal("none")
    for call in terms(program, origin, "theme")[-1:]:
        yield [program.setting(call, "legend_position", none)]
    yield adding(program, origin, "theme", f"legend_position={none}")


def _hides(call: ast.Call, given: ast.keyword) -> bool:
    off = string(given.value) == "none" or any(is_constant(given.value, v) for v in (False, None))
    return off and (
        called(call) == "guides" or given.arg in ("legend_position", "show_legend", "guide")
    )


def showing_legend(program: Program, chart: Chart) -> Iterator[Change]:
    hiding = {call: [k for k in call.keywords if _hides(call, k)] for call in program.all_calls}
    changes = [without(program, call, *given) for call, given in hiding.items() if given]
    yield from changes
    yield [edit for change in changes for edit in change]


def _painted_by(program: Program, origin: Origin, kind: Kind | None = None) -> list[str]:
    """The aesthetics that the script maps to colours, the likelier first."""
    mappings = terms(program, origin, "aes")
    mapped = {(k.arg or "").replace("colour", "color") for aes in mappings for k in aes.keywords}
    return [name for name in ("color", "fill")[:: 1 if kind in _STROKED else -1] if name in mapped]


def _scales(program: Program, origin: Origin, aesthetic: str) -> list[ast.Call]:
    return terms(program, origin, f"scale_{aesthetic.replace('color', 'colou?r')}_.*")


def _new_scale(program: Program, origin: Origin, aesthetic: str, kind: str, text: str) -> Change:
    name = f"scale_{aesthetic}_{kind}"
    for call in _scales(program, origin, aesthetic)[:1]:
        kept = [
            k for k in call.keywords if k.arg in ("name", "labels", "breaks", "limits", "guide")
        ]
        return replacing_term(program, call, name, ", ".join([text, *map(program.text, kept)]))
    return adding(program, origin, name, text)


def renaming(program: Program, chart: Chart, names: dict[str, str]) -> Iterator[Change]:
    for legend in chart.legends[:1]:
        labels = program.literal([names.get(entry.text, entry.text) for entry in legend.entries])
        for aesthetic in _painted_by(program, legend.origin):
            for call in _scales(program, legend.origin, aesthetic)[:1]:
                yield [program.setting(call, "labels", labels)]
            yield adding(program, legend.origin, f"scale_{aesthetic}_discrete", f"labels={labels}")


def uncalculating(program: Program, origin: Origin) -> Iterator[Change]:
    """plotnine leaves such steps to pandas."""
    return iter(())


def dotting(program: Program) -> Iterator[Change]:
    drawn = {called(call): call for call in program.all_calls}
    if "geom_line" in drawn and "geom_point" not in drawn:
        name, importing = naming(program, "geom_point")
        line = drawn["geom_line"]
        mapping = ", ".join(map(program.text, line.args))
        yield [*following(program, line, f"{name}({mapping})"), *importing]


def copying(program: Program, model: Series, words: dict[str, str]) -> Iterator[Change]:
    for call in program.calls(model.origin)[:1]:
        if copy := reworded(program, call, words):
            yield following(program, call, copy)


def exchanging(program: Program, a: Series, b: Series) -> Iterator[Change]:
    for call in terms(program, a.origin, f"scale_({'|'.join(_KEYED)})_.*"):
        yield program.deleting(*filter(None, [keyword(call, "labels")]))
    mappings = [terms(program, series.origin, "aes")[:1] for series in (a, b)]
    given = [argument(aes, 1, "y") for found in mappings for aes in found]
    if len(set(given) - {None}) == 2:
        yield program.exchanging(*filter(None, given))


def listing(program: Program, drawn: list[Series], name: str, color: str) -> Iterator[Change]:
    return extending(program, drawn, ("limits", "values"), name, color)


def relayering(program: Program, drawn: Series) -> Iterator[Change]:
    for idle in idle_layers(program, ("geom_",)):
        yield appending_term(program, drawn.origin, idle)


def painting(program: Program, series: Series, colors: dict[str, str]) -> Iterator[Change]:
    if "" in colors:
        name = "color" if series.kind in _STROKED else "fill"
        for call in program.calls(series.origin)[:1]:
            spelled = "colour" if name == "color" and keyword(call, "colour") else name
            yield [program.setting(call, spelled, program.literal(colors[""]))]
        return
    for aesthetic in _painted_by(program, series.origin, series.kind):
        for values in (colors, list(colors.values())):
            text = f"values={program.literal(values)}"
            yield _new_scale(program, series.origin, aesthetic, "manual", text)


def rescaling(program: Program, origin: Origin, scale: str) -> Iterator[Change]:
    for aesthetic in _painted_by(program, origin):
        yield _new_scale(program, origin, aesthetic, "cmap", program.literal(scale))


def frames(program: Program, series: Series) -> Iterator[tuple[ast.expr, list[str]]]:
    mappings = terms(program, series.origin, "aes")
    given = [argument(aes, None, name) for aes in mappings for name in (*_KEYED, "group")]
    if series.named_by == "tick":
        index = int(series.value_axis == "color")
        given = [*(argument(aes, index, "xy"[index]) for aes in mappings), *given]
    for call in terms(program, series.origin, "ggplot")[:1]:
        if frame := argument(call, 0, "data"):
            yield frame, list(filter(None, map(string, given)))
