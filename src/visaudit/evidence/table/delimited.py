"""Split text into rows of cells."""

import csv
import io
import re
from threading import Lock

from visaudit.evidence.table.model import MAX_CELLS, Grid, Row, TableError

_HINT = re.compile(r'"?sep=(.)"?[ \t,;]*(?=\r|\n)', re.IGNORECASE)
"""Excel's way for a file to name its separator."""
_SAMPLE = 20_000
_DETECTING = Lock()  # CleverCSV sets a limit for the whole process while it works.


def _delimiter(text: str) -> str:
    import clevercsv  # A tenth of a second, which commands that read no table needn't spend.

    try:
        with _DETECTING:
            dialect = clevercsv.Detector().detect(text[:_SAMPLE], delimiters=",;\t|")
    except clevercsv.Error as error:
        raise TableError(f"it isn't a table: {error}") from None
    if dialect is None:
        raise TableError("its separator is unclear: name it in a first line, such as sep=;")
    return dialect.delimiter or ","


def split(text: str) -> Grid:
    text = text.removeprefix("\ufeff")
    if hint := _HINT.match(text):
        text = text[hint.end() :]
    rows: list[Row] = []
    lines, cells = [], 0
    line = 0
    try:
        delimiter = hint[1] if hint else _delimiter(text)
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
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
