"""Floats to `\\input` into a document that uses booktabs and graphicx."""

import textwrap
from collections.abc import Iterable, Iterator

from visaudit.benchmark.report.formats.grid import Cell, Grid
from visaudit.benchmark.report.report import METHOD, Report
from visaudit.terminal import one_line

_ESCAPES = str.maketrans(
    {mark: f"\\{mark}" for mark in "#$%&_{}"}
    | {mark: f"{{{mark}}}" for mark in "[]*-`'"}  # They would be read as options, or joined.
    | {
        "\\": r"\textbackslash{}",
        "^": r"\textasciicircum{}",
        "~": r"\textasciitilde{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
    }
)
_COLUMNS, _ROWS, _WAITING_FLOATS = 5, 18, 16


def as_latex(report: Report, names: Iterable[str]) -> str:
    blocks = [r"% Needs \usepackage{booktabs,graphicx}."]
    blocks += [rf"\noindent\textbf{{Note:}} {_escape(note)}" for note in report.notes]
    floats = 0
    for table in report.tables(names):
        rates = any(figure.estimate.low is not None for figure in table.figures)
        for number, part in enumerate(Grid.of(table).upright(widest=10).parts(_COLUMNS, _ROWS)):
            caption = f"{table.title}. {table.caption} {METHOD * rates}"
            blocks.append(
                "\n".join(_float(part, f"{table.title}, continued." if number else caption))
            )
            if (floats := floats + 1) % _WAITING_FLOATS == 0:  # LaTeX holds only so many.
                blocks.append(r"\clearpage")
    return "\n\n".join(blocks) + "\n"


def _float(grid: Grid, caption: str) -> Iterator[str]:
    stubs = len(grid.rows[0])
    yield r"\begin{table}[htbp]\centering\footnotesize\setlength{\tabcolsep}{3pt}"
    yield rf"\caption{{{_escape(caption)}}}\smallskip"
    yield r"\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%"  # Only to shrink.
    yield rf"\begin{{tabular}}{{{'l' * stubs}{'r' * len(grid.columns)}}}"
    yield r"\toprule"
    heads = [_stack(_lines(heading), "b") for heading in grid.columns]
    yield " & ".join([""] * stubs + heads) + r" \\"
    yield r"\midrule"
    for heading, stub in zip(grid.rows, grid.stubs(), strict=True):
        yield " & ".join([*map(_escape, stub), *map(_cell, grid.row(heading))]) + r" \\"
    yield from (r"\bottomrule", r"\end{tabular}}", r"\end{table}")


def _lines(heading: tuple[str, ...]) -> list[str]:
    return [
        _escape(line)
        for part in heading
        for line in textwrap.wrap(part, 14, break_long_words=False)
    ]


def _cell(cell: Cell) -> str:
    text, of, interval = (
        _escape(part).replace("{-}", "$-$") for part in (cell.text, cell.of, cell.interval)
    )
    lines = [text + rf" {{\scriptsize {of}}}" * bool(of)]
    return _stack(lines + [rf"{{\scriptsize {interval}}}"] * bool(interval), "t")


def _stack(lines: list[str], anchor: str) -> str:
    if len(lines) < 2:
        return "".join(lines)
    body = r"\\".join(lines)
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}r@{{}}}}{body}\end{{tabular}}"


def _escape(text: str) -> str:
    return one_line(text).translate(_ESCAPES)
