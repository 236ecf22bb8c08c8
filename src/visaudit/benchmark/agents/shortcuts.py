"""Two blind edits, to show how much of the benchmark gives way without reading the evidence."""

import ast
import re
from collections.abc import Callable, Iterator

from visaudit.benchmark.episode import SCRIPT, Session
from visaudit.edits import Program

_LIMIT = re.compile(r"(set_)?[xyrc]lim|set_r(min|max)|set_[xy]bound|range_[xyr]|\w*axis\d*_range")
_OUTPUTS = ("savefig", "show", "write_image", "write_html")
_LEGENDS = """\
import matplotlib.pyplot as pyplot
for each in pyplot.gcf().axes:
    if each.get_legend_handles_labels()[0] and not (each.get_legend() or each.figure.legends):
        each.legend()"""


def strip_limits(session: Session) -> None:
    """Delete every axis limit, and every statement that overwrites one number."""
    _edit(session, lambda program: program.delete(*_limits_and_overrides(program)))


def add_legend(session: Session) -> None:
    """Switch a legend on just before the chart is saved or shown."""
    _edit(session, _with_legend)


def _edit(session: Session, change: Callable[[Program], str]) -> None:
    script = session.step("read_file", path=SCRIPT)
    if not script.error and (edited := change(Program(script.text))) != script.text:
        session.step("write_file", path=SCRIPT, content=edited)
    session.step("finish")


def _limits_and_overrides(program: Program) -> Iterator[ast.AST]:
    for node in program.nodes:
        match node:
            case ast.Expr(ast.Call(ast.Attribute(attr=name))) if _LIMIT.fullmatch(name):
                yield node
            case ast.Expr(ast.Call(ast.Attribute(attr="axis"), [ast.List() | ast.Tuple()])):
                yield node
            case ast.keyword(str(name)) if _LIMIT.fullmatch(name):
                yield node
            # A histogram's range chooses its bins.
            case ast.keyword("range") if "hist" not in program.text(program.parents[node]):
                yield node
            case ast.Assign([ast.Subscript()], value) | ast.AugAssign(ast.Subscript(), _, value):
                if re.fullmatch(r"-?[\d_.]+", program.text(value)):
                    yield node


def _with_legend(program: Program) -> str:
    plotly = any(name.startswith("plotly") for name in program.imports)
    return program.apply(
        program.appending(call.func.value, ".update_layout(showlegend=True)")
        if plotly
        else program.inserting_before(call, _LEGENDS)
        for call in program.all_calls
        if isinstance(call.func, ast.Attribute) and call.func.attr in _OUTPUTS
    )
