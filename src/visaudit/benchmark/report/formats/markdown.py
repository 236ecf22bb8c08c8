"""GitHub's flavour of Markdown."""

import re
from collections.abc import Iterable

from visaudit.benchmark.report.formats.grid import Grid
from visaudit.benchmark.report.report import METHOD, Report
from visaudit.terminal import one_line

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= )")


def as_markdown(report: Report, names: Iterable[str]) -> str:
    blocks = [f"> {_escape(note)}" for note in report.notes] + [METHOD]
    for table in report.tables(names):
        grid = Grid.of(table).upright(widest=8)
        stubs = len(grid.rows[0])
        rows = [
            [""] * stubs + [_escape(", ".join(heading)) for heading in grid.columns],
            ["---"] * stubs + ["---:"] * len(grid.columns),
            *([*map(_escape, heading), *map(str, grid.row(heading))] for heading in grid.rows),
        ]
        lines = "\n".join(f"| {' | '.join(row)} |".replace("| $", r"| \$") for row in rows)
        blocks += [f"## {table.title}", table.caption, lines]
    return "\n\n".join(blocks) + "\n"


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))
