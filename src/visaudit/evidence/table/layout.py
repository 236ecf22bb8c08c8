"""Find the table among the rows of a file: under its title, above its notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from visaudit.evidence.table.header import filled, find_header, is_numbered, reach
from visaudit.evidence.table.model import Column, Grid, Row, Table, TableError
from visaudit.evidence.table.numerals import Numerals, is_number

_BARE = re.compile(r"-?[\d.,]*")
_NOTE = re.compile(r"(?:sources?|notes?|data|generated|exported)\b|[#*©†`]|.{40}", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?:grand |overall )?(?:totals?|sum|summe|gesamt|all|overall)\b.{0,16}", re.IGNORECASE
)


def _check_width(row: Row, line: int, width: int, is_usual: bool) -> None:
    """Cells beyond the header are further samples, or pieces of a cell without its quotes."""
    extra = [cell.strip() for cell in row[width - 1 :] if cell.strip()]
    split = any(
        re.fullmatch(r"\D?-?\d{1,3}", a) and re.fullmatch(r"\d{3}(?:\.\d+)?", b)
        for a, b in pairwise(row)
    )
    pieces = width == 1 or (split and reach(row) <= width + 2)
    if pieces or not is_usual or not all(map(is_number, extra)):
        raise TableError(
            f"line {line} has {reach(row)} cells but the header has {width}: "
            "put quotation marks around any cell that holds the separator"
        )


def _is_note(row: Row, after_gap: bool) -> bool:
    text = "".join(row).strip()
    return (
        bool(_NOTE.match(text[:12]))
        if any(map(is_number, row))
        else after_gap or bool(_NOTE.match(text))
    )


def _body(grid: Grid, first: int, start: int) -> list[int]:
    """The rows of data: none that is empty, a comment, the header again or a note at the foot."""
    header = grid.rows[first]
    kept = [
        index
        for index, row in enumerate(grid.rows[start:], start)
        if "".join(row).strip("-–— \t") and row != header and not row[0].startswith("# ")
    ]
    while len(kept) > 1 and filled(last := grid.rows[kept[-1]]) < filled(header):
        gaps = kept[-1] - kept[0] + 1 - len(kept)
        if not _is_note(
            last, after_gap=gaps < 3 and any(b - a > 1 for a, b in pairwise(kept[-4:]))
        ):
            break
        kept.pop()
    return kept


def _columns(header: Row, rows: list[Row]) -> Iterator[list[str]]:
    width = max(len(header), max(map(len, rows)))
    whole = [
        row if len(row) == width else (*row, *[""] * (width - len(row))) for row in (header, *rows)
    ]
    for index in range(width):
        if any(column := list(map(str.strip, map(itemgetter(index), whole)))):
            yield column


def _names(header: Sequence[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for number, cell in enumerate(header, 1):
        name = " ".join(cell.split()) or f"column {number}"
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _adds_up(columns: list[Column], row: int) -> bool:
    for column in columns:
        if column.numbers and (total := column.numbers[row]):
            rest = sum(filter(None, column.numbers)) - total
            if abs(rest - total) <= column.precision * min(len(column.numbers), 4) + 1e-9 * abs(
                total
            ):
                return True
    return False


def tabulate(
    header: Sequence[str], cells: list[list[str]], lines: Sequence[int], delimiter: str
) -> Table:
    """`cells` holds a list for each column."""
    height = len(cells[0]) if cells else 0
    ends = (height - 1, 0) if height > 2 else ()
    label = next(
        (row for row in ends if any(_TOTAL.fullmatch(own[row]) for own in cells[:3])), None
    )
    read = [
        Numerals(name, own, lines, label) for name, own in zip(_names(header), cells, strict=True)
    ]
    proven = {mark for numerals in read for mark in numerals.proofs()}
    columns = [numerals.column(proven, delimiter) for numerals in read]
    totals = label if label is not None and _adds_up(columns, label) else None
    return Table(columns, lines, totals=totals)


def _check_header(grid: Grid, first: int) -> None:
    header, line = grid.rows[first], grid.lines[first]
    if (
        header[0].strip()
        and all(_BARE.fullmatch(cell.strip()) for cell in header)
        and not is_numbered(header)
    ):
        if first and grid.delimiter == "," and filled(grid.rows[first - 1]) == 1:
            _check_width(header, line, 1, is_usual=True)  # One column with decimal commas.
        raise TableError(f"line {line} holds only numbers: the table needs a header")


def arrange(grid: Grid) -> Table:
    first, start = find_header(grid.rows)
    _check_header(grid, first)
    kept = _body(grid, first, start)
    if not kept:
        raise TableError("it has a header but no rows")
    header, rows, lines = (
        grid.rows[first],
        [grid.rows[i] for i in kept],
        [grid.lines[i] for i in kept],
    )
    long = [i for i, row in enumerate(rows) if len(row) > len(header) and reach(row) > len(header)]
    for index in long if grid.delimiter else ():
        _check_width(rows[index], lines[index], len(header), 2 * len(long) > len(rows))
    if (
        len(long) == len(rows)
        and {*map(len, rows)} == {len(header) + 1}
        and len(header) > 2
        and not is_number(rows[0][0])
    ):
        header = ["", *header]  # R leaves out the header of its row names.
    columns = list(_columns(header, rows))
    table = tabulate([column.pop(0) for column in columns], columns, lines, grid.delimiter)
    table.header_line = grid.lines[first]
    return table
