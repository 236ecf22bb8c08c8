"""A Jupyter notebook as one script, which shows each cell's figures as Jupyter would."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

import msgspec

from visaudit.audit.subject import Subject
from visaudit.decoding import DecodingError, decode_text
from visaudit.sandbox import Script, ScriptError

MAX_NOTEBOOK_BYTES = 256 << 20
_PRELUDE = """\
import sys as _sys
def display(*things, **_):
    for thing in things:
        if type(thing).__module__.startswith(("altair.", "plotnine.")) and hasattr(thing, "save"):
            thing.show()
        elif hasattr(thing, "to_plotly_json") and hasattr(thing, "show"):
            thing.show()
def _end_cell():
    if pyplot := _sys.modules.get("matplotlib.pyplot"):
        pyplot.show()
        pyplot.close("all")"""
_MAGIC = re.compile(r"^(\s*)(?:(?:%%?|!)[\w./].*|[\w.]+\?+\s*)$")
_PYTHON_CELL_MAGIC = re.compile(r"%%(?:time|timeit|capture)\b")
Line = tuple[int, str]


class _Cell(msgspec.Struct):
    cell_type: Literal["code", "markdown", "raw"]
    source: str | list[str] = ""


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def load_notebook(path: Path) -> Subject:
    try:
        if path.stat().st_size > MAX_NOTEBOOK_BYTES:
            raise ScriptError(
                f"{path}: a notebook may hold {MAX_NOTEBOOK_BYTES >> 20} MiB: clear its outputs"
            )
        notebook = msgspec.json.decode(decode_text(path.read_bytes()), type=_Notebook)
    except OSError as error:
        raise ScriptError(f"{path}: {error.strerror}") from None
    except (msgspec.DecodeError, DecodingError) as error:
        raise ScriptError(f"{path}: not a Jupyter notebook of version 4: {error}") from None
    lines = [((0, 0), line) for line in _PRELUDE.splitlines()]
    for index, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "code":
            lines += [((index, number), line) for number, line in _cell("".join(cell.source))]
    script = Script("".join(f"{line}\n" for _, line in lines), path=path.absolute(), trusted=True)
    return Subject(str(path), script, [place for place, _ in lines])


def _cell(source: str) -> Iterator[Line]:
    """Its lines, unmoved, so that columns still count; ours take a neighbour's number."""
    if source.startswith("%%") and not _PYTHON_CELL_MAGIC.match(source):
        return
    lines = re.split(r"\r\n?|\n", source)
    if (tree := _parse(lines)) is None:
        lines = [_MAGIC.sub(r"\1pass", line) for line in lines]
        tree = _parse(lines)
    last = tree.body[-1] if tree and tree.body else None
    shown = range(0)
    if isinstance(last, ast.Expr) and last.end_lineno and not last.col_offset:
        shown = (
            range(last.lineno, last.end_lineno + 1)
            if ";" not in lines[last.end_lineno - 1]
            else shown
        )
    for number, line in enumerate(lines, 1):
        if shown and number == shown[0]:
            yield number, "display(("
        yield number, line
        if shown and number == shown[-1]:
            yield number, "))"
    yield len(lines), "_end_cell()"


def _parse(lines: list[str]) -> ast.Module | None:
    try:
        return ast.parse("\n".join(lines))
    except (SyntaxError, ValueError):
        return None
