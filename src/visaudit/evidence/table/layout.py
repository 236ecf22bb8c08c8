"""Find the table among the rows of a file: under its title, above its notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import itemgetter

from visaudit.evidence.table.header import (
    Header,
    filled,
    find_header,
    is_comment,
    is_numbered,
    reach,
    unmerged,
)
from visaudit.evidence.table.model import Grid, Row, Table, TableError
from visaudit.evidence.table.numerals import Numerals, is_number
from visaudit.evidence.table.totals import labelled_rows, totals

_BARE = re.compile(r"-?[\d.,]*")
_NOTE = re.compile(r"(?:sources?|notes?|data|generated|exported)\b|[#*©†`]|.{40}", re.IGNORECASE)
_FOOTNOTE = re.compile(
    r"(?:sources?|(?:foot)?notes?)\s*:|[*†‡¹²³]|(?:[(\[]?\w[)\]]|\d) [^\W\d_]+\b", re.IGNORECASE
)
_FOOT = 40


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


def _is_footnote(row: Row, header: Header) -> bool:
    has_values = any(map(is_number, header.shape.over_numbers(row)))
    # In a table of words alone, a row such as “1 star” has no values either.
    is_apart = bool(header.shape.over_numbers(row)) or filled(row) < filled(header.names)
    return is_apart and not has_values and bool(_FOOTNOTE.match("".join(row).strip()))


def _body(grid: Grid, header: Header) -> list[int]:
    """The rows of data: none that is empty, a comment, the header again or a note at the foot."""
    again = grid.rows[header.row]
    kept = [
        index
        for index, row in enumerate(grid.rows[header.start :], header.start)
        if "".join(row).strip("-–—: \t") and row != again and not is_comment(row)
    ]
    for place in range(len(kept) - 1, max(1, len(kept) - _FOOT), -1):
        row = grid.rows[kept[place]]
        if kept[place] - kept[place - 1] > 1 and _is_footnote(row, header) and ":" in "".join(row):
            rest = (header.shape.over_numbers(grid.rows[index]) for index in kept[place:])
            if sum(any(map(is_number, cells)) for cells in rest) < 2:  # Such as “Updated,2024”.
                del kept[place:]
    while len(kept) > 1:
        last, gaps = grid.rows[kept[-1]], kept[-1] - kept[0] + 1 - len(kept)
        after_gap = gaps < 3 and any(b - a > 1 for a, b in pairwise(kept[-4:]))
        is_short = filled(last) < filled(header.names)
        if not _is_footnote(last, header) and not (is_short and _is_note(last, after_gap)):
            break
        kept.pop()
    return kept


def _check_alone(grid: Grid, header: Header, kept: list[int]) -> None:
    """The rows of a second table would be added to the first's."""
    again = grid.rows[header.row]
    for before, index in pairwise(kept if kept[-1] - kept[0] >= len(kept) else ()):
        if index - before > 1 and index != kept[-1]:
            row, below = grid.rows[index : index + 2]
            is_titled = filled(row) == 1 < filled(below) and (
                below == again or header.shape.is_header(below)
            )
            if is_titled or header.shape.is_header(row):
                raise TableError(f"line {grid.lines[index]} starts a second table: save each alone")


def _fill_groups(columns: list[list[str]]) -> None:
    """Merged cells and pivot tables name a group only in its first row."""
    depth = next((place for place, column in enumerate(columns) if all(column)), 0)
    if not 0 < depth < min(4, len(columns) - 1) or not all(own[0] for own in columns[:depth]):
        return
    names = list(filter(None, columns[0]))
    whole = list(map(unmerged, columns[:depth]))
    inner = columns[depth]
    is_nested = len(set(inner)) < len(inner) or not is_number(inner[0])
    is_keyed = len(set(zip(*whole, inner, strict=True))) == len(inner)
    if is_nested and is_keyed and 1 < len(set(names)) == len(names) <= 2 * len(inner) / 3:
        columns[:depth] = whole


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


def tabulate(
    header: Sequence[str], cells: list[list[str]], lines: Sequence[int], delimiter: str
) -> Table:
    """`cells` holds a list for each column."""
    labelled = labelled_rows(cells)
    read = [
        Numerals(name, own, lines, labelled)
        for name, own in zip(_names(header), cells, strict=True)
    ]
    proven = {mark for numerals in read for mark in numerals.proofs()}
    columns = [numerals.column(proven, delimiter) for numerals in read]
    return Table(columns, lines, totals=totals(columns, labelled))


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
    found = find_header(grid.rows)
    _check_header(grid, found.row)
    if not (kept := _body(grid, found)):
        raise TableError("it has a header but no rows")
    _check_alone(grid, found, kept)
    header, rows, lines = found.names, [grid.rows[i] for i in kept], [grid.lines[i] for i in kept]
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
    names = [column.pop(0) for column in columns]
    _fill_groups(columns)
    table = tabulate(names, columns, lines, grid.delimiter)
    table.header_line = grid.lines[found.row]
    return table
