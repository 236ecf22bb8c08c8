"""Split text into rows of cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from visaudit.evidence.table.model import MAX_CELLS, Grid, Row, TableError

_DELIMITERS = "\t;|,"
"""On a draw the earlier wins, since cells often hold commas and seldom tabs."""
_HINT = re.compile(r'"?sep=(.)"?[ \t,;]*(?=\r|\n)', re.IGNORECASE)
_SAMPLE = 200


def _rows(text: str, delimiter: str) -> "csv._reader":  # type: ignore[name-defined]
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=False)


def _evenness(sample: str, delimiter: str) -> tuple[int, int]:
    """How many rows the delimiter splits at all, and how many into the same number of cells."""
    widths = Counter(len(row) for row in islice(_rows(sample, delimiter), _SAMPLE) if len(row) > 1)
    most = max(widths.values(), default=0)
    return most + widths.total(), most


def split(text: str) -> Grid:
    text = text.removeprefix("\ufeff")
    if hint := _HINT.match(text):
        text = text[hint.end() :]
    rows: list[Row] = []
    lines, cells = [], 0
    line = 0
    try:
        sample = text[:100_000]
        evenness = {mark: _evenness(sample, mark) for mark in _DELIMITERS}
        best = max(evenness.values())
        # A comma in a title or a note is no reason to prefer commas.
        near = (
            m for m in _DELIMITERS if evenness[m][1] >= max(2, 0.8 * best[1]) or evenness[m] == best
        )
        delimiter = hint[1] if hint else next(near) if best[1] else ","
        reader = _rows(text, delimiter)
        for row in reader:
            if reader.line_num > line + 1 and _is_unclosed(row, delimiter):
                raise TableError(f"line {line + 1}: a quotation mark is never closed")
            rows.append(tuple(row))  # Which the garbage collector needn't revisit.
            lines.append(line + 1)
            line, cells = reader.line_num, cells + len(row)
            if cells > MAX_CELLS:
                raise TableError(f"a table may hold {MAX_CELLS:,} cells at most")
    except (csv.Error, ValueError) as error:
        raise TableError(f"line {line + 1}: {error}; is a quotation mark left open?") from None
    return Grid(rows, lines, delimiter)


def _is_unclosed(row: list[str], delimiter: str) -> bool:
    """Whether a cell of several lines has swallowed rows."""
    later = [line for cell in row for line in cell.splitlines()[1:]]
    numbered = re.compile(rf"{re.escape(delimiter)}-?\d|\d{re.escape(delimiter)}\S")
    return any(map(numbered.search, later)) or row[-1].endswith(("\n", "\r"))
