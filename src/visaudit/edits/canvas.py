"""Where, and on what, a script can be given one more call that alters its chart."""

import ast
from collections.abc import Iterator
from typing import Literal, NamedTuple

from visaudit.chart import Chart, Panel
from visaudit.edits.program import Change, Program
from visaudit.edits.syntax import argument, called, names_in, receiver, root

_OUTPUT = frozenset({"savefig", "show", "write_image", "write_html", "to_image"})
_ENDS_PANEL = _OUTPUT | {"tight_layout", "subplots_adjust", "close", "subplot", "figure", "sca"}
_GRIDS = frozenset({"catplot", "relplot", "displot", "lmplot", "FacetGrid"})
_GRID_METHODS = ("set_axis_labels", "set_xlabels", "set_ylabels", "map", "map_dataframe")
_ARTISTS = ("patch", "collection", "artist", "line")

Family = Literal["matplotlib", "pandas", "seaborn", "express", "traces"]
_FAMILIES: dict[str, Family] = {
    "seaborn": "seaborn",
    "plotly.express": "express",
    "plotly.graph_objects": "traces",
    "plotly.graph_objs": "traces",
}


class Handle(NamedTuple):
    """An expression for a matplotlib axes (or pyplot), and a statement after which it holds."""

    name: str
    after: ast.stmt
    is_pyplot: bool = False

    def setter(self, what: str) -> str:
        """`ax.set_ylim` or `plt.ylim`, for `ylim`."""
        return f"{self.name}.{what}" if self.is_pyplot else f"{self.name}.set_{what}"

    @property
    def axes(self) -> str:
        return f"{self.name}.gca()" if self.is_pyplot else self.name


def is_pandas_plot(call: ast.Call) -> bool:
    """Whether it is `frame.plot.bar(...)`, `frame.plot(...)` with keywords alone, or the like."""
    if getattr(receiver(call), "attr", "") == "plot":
        return True
    own = called(call) in ("plot", "hist", "boxplot") and not call.args
    return own and root(call) != "squarify" and not argument(call, None, "data")


def family_of(program: Program, call: ast.Call) -> Family:
    """Whose plotting function a call is."""
    for module, family in _FAMILIES.items():
        if root(call) == program.imports.get(module):
            return family
    if called(call).startswith("add_") and not called(call).endswith(_ARTISTS):
        return "traces"
    return "pandas" if is_pandas_plot(call) else "matplotlib"


def drawn_on(program: Program, call: ast.Call) -> str | None:
    if given := argument(call, None, "ax"):
        return program.text(given)
    owner = receiver(call)
    libraries = (program.imports.get("seaborn"), program.imports.get("squarify"))
    if called(call) in _GRID_METHODS:
        return None
    if owner is not None and not is_pandas_plot(call) and root(call) not in libraries:
        plain = not any(isinstance(part, ast.Call) for part in ast.walk(owner))
        return program.text(owner).removesuffix(".xaxis").removesuffix(".yaxis") if plain else None
    statement = program.parents[call]
    if owner is not None and isinstance(statement, ast.Assign):
        return program.text(statement.targets[0]) + (".ax" if called(call) in _GRIDS else "")
    return program.imports.get("matplotlib.pyplot") if owner is not None else None


def _settled(program: Program, call: ast.Call, name: str) -> ast.stmt:
    """The last statement that works on the same axes, before the figure is finished."""
    used = names_in(ast.parse(name))
    statement = program.statement(call)
    while isinstance(outer := program.parents[statement], ast.For | ast.If | ast.While):
        stored = (n for n in ast.walk(outer) if isinstance(getattr(n, "ctx", None), ast.Store))
        if used & {getattr(node, "id", "") for node in stored} or _calls(outer) & {"subplot"}:
            break
        statement = outer
    block = program.block(statement)
    for later in block[block.index(statement) + 1 :]:
        rebinds = isinstance(later, ast.Assign) and used & names_in(later.targets[0])
        twins = not isinstance(later, ast.Assign) and _calls(later) & {"twinx", "twiny"}
        if rebinds or twins or _calls(later) & _ENDS_PANEL or isinstance(later, ast.Return):
            break
        if used & names_in(later):
            statement = later
    return statement


def _calls(node: ast.AST) -> set[str]:
    return {called(part) for part in ast.walk(node)}


def output_call(program: Program) -> ast.Call | None:
    """The first call of the script's last run of saves and shows."""
    outputs = [call for call in program.all_calls if called(call) in _OUTPUT]
    drawing = [
        call for call in program.all_calls if called(call) in ("figure", "subplots", "Figure")
    ]
    since = program.start(drawing[-1]) if drawing else 0
    return next((c for c in outputs if program.start(c) > since), outputs[-1] if outputs else None)


def handles(program: Program, chart: Chart, panel: Panel, key: str = "y") -> Iterator[Handle]:
    """Ways to reach the matplotlib axes that holds one of a panel's axes, likeliest first."""
    pyplot = program.imports.get("matplotlib.pyplot")
    origins = [s.origin for s in panel.series if key in (s.x_axis, s.y_axis)]
    if key in panel.axes:
        origins.append(panel.axes[key].label.origin)
    seen = set()
    for origin in origins or [series.origin for series in panel.series]:
        for call in program.calls(origin)[:1]:
            name = drawn_on(program, call)
            if name and name.endswith(".ax") and called(call) in _GRIDS and len(chart.panels) > 1:
                name = f"{name}es.flat[{chart.panels.index(panel)}]"
            if name and name not in seen:
                seen.add(name)
                yield Handle(name, _settled(program, call, name), name == pyplot)
    output = output_call(program)
    block = program.block(program.statement(output)) if output else program.tree.body
    place = block.index(program.statement(output)) if output else len(block)
    owner = receiver(output) if output else None
    figure = program.text(owner) if owner else pyplot
    if figure and place:
        figure = f"{pyplot}.gcf()" if figure == pyplot else figure
        index = chart.panels.index(panel) if len(key) == 1 else -1
        grid = ".figure" if any(called(call) in _GRIDS for call in program.all_calls) else ""
        yield Handle(f"{figure}{grid}.axes[{index}]", block[place - 1])


def updating(program: Program, method: str, **keywords: str) -> Iterator[Change]:
    """Ways to call one of a plotly figure's `update_` methods with these keywords."""
    if len(keywords) == 1:
        plain = [
            call
            for call in program.all_calls
            if called(call) == method and not argument(call, None, "row", "col", "secondary_y")
        ]
        for call in plain[-1:]:
            yield [program.setting(call, name, value) for name, value in keywords.items()]
    text = f".{method}({', '.join(f'{name}={value}' for name, value in keywords.items())})"
    output = output_call(program)
    figure = receiver(output) if output else None
    if output and root(figure) == program.imports.get("plotly.io"):
        figure = argument(output, 0, "fig")
    if output and isinstance(figure, ast.Name):
        yield [program.inserting_before(output, figure.id + text)]
    elif figure:
        yield [program.appending(figure, text)]
    else:
        last = program.tree.body[-1]
        name = root(
            last.targets[0] if isinstance(last, ast.Assign) else getattr(last, "value", None)
        )
        yield [program.inserting_after(last, (name or "fig") + text)]


def updating_axis(
    program: Program, chart: Chart, panel: Panel, key: str, name: str, value: str
) -> Iterator[Change]:
    """Ways to set a property of one plotly axis."""
    if panel.polar:
        yield from updating(program, "update_layout", **{f"polar_radialaxis_{name}": value})
        return
    method, keywords = f"update_{key[0]}axes", {name: value}
    alone = len(chart.panels) == 1
    if alone and f"{key[0]}2" not in panel.axes:
        yield from updating(program, method, **keywords)
    elif alone:
        yield from updating(program, "update_layout", **{f"{key[0]}axis{key[1:]}_{name}": value})
    else:
        rows = max(other.row for other in chart.panels) + 1
        twin = {"secondary_y": str(key == "y2")} if "y2" in panel.axes and key[0] == "y" else {}
        # Express counts its facets' rows from the bottom.
        for row in (panel.row + 1, rows - panel.row):
            place = {"row": str(row), "col": str(panel.column + 1)}
            yield from updating(program, method, **keywords, **place, **twin)
        yield from updating(program, method, **keywords)
