"""Find the table among the rows of a file: under its title, above its notes."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from visaudit.evidence.table.model import Column, Grid, Table, TableError
from visaudit.evidence.table.numerals import MISSING, Numerals, is_number

_PREAMBLE = 40
_BARE = re.compile(r"-?[\d.,]*")
_UNIT = re.compile(
    r"[(\[].*|[^\s_]{0,3}|\S+/\S+|\S*[%$£€°]\S*|(?:thousand|million|billion|tonne|hour|minute|second|day|year|unit|metre)s|per ?cent|count"
)
_NOTE = re.compile(r"(?:sources?|notes?|data|generated|exported)\b|[#*©†`]|.{40}", re.IGNORECASE)
_TOTAL = re.compile(
    r"(?:grand |overall )?(?:totals?|sum|summe|gesamt|all|overall)\b.{0,16}", re.IGNORECASE
)


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _reach(row: list[str]) -> int:
    """How many cells there are, up to the last that isn't empty."""
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def _is_wordy(row: list[str], numeric: list[int]) -> bool:
    """Whether it has words, and no number, where the columns have numbers."""
    cells = [row[index].strip() for index in numeric if index < len(row)]
    return not any(map(is_number, cells)) and any(cell.lower() not in MISSING for cell in cells)


def _header(rows: list[list[str]]) -> tuple[int, int]:
    """The header's row and the first row of data. A row of units may stand between them."""
    top = [row for row in rows[: 5 * _PREAMBLE] if _filled(row) and not row[0].startswith("# ")]
    if not top:
        raise TableError("there is no table in it")
    body = top[len(top) // 2 :]
    width = max(Counter(map(_reach, body)).items(), key=lambda item: item[::-1])[0]
    margin = min(len(row) - _reach(row[::-1]) for row in body)
    numeric = [
        i for i in range(width) if 2 * sum(is_number(r[i]) for r in body if i < len(r)) > len(body)
    ]

    def spans(row: list[str]) -> bool:
        return _filled(row) >= max(1, width - margin - 1) and _reach(row) >= min(width, margin + 2)

    used = [i for i, row in enumerate(rows[:_PREAMBLE]) if row in top]
    first = next((i for i in used if spans(rows[i])), used[0] if used else rows.index(top[0]))
    # Rows of samples are longer than their header.
    short = [
        i for i in used if i == first - 1 and _filled(rows[i]) > 1 and _is_wordy(rows[i], numeric)
    ]
    if short and not _is_wordy(rows[first], numeric) and not _is_numbered(rows[first]):
        return short[0], first
    data = first + 1
    for index in (i for i in used if i > first):
        if (
            not _is_wordy(rows[index], numeric)
            or len(top) < 3
            or (len(numeric) == 1 < width and _is_lone_gap(rows[index], numeric))
        ):
            break
        is_units = _reach(rows[index]) and all(
            _UNIT.fullmatch(rows[index][i].strip()) for i in numeric if i < len(rows[index])
        )
        first, data = first if is_units and width > 1 else index, index + 1
    return first, data


def _is_lone_gap(row: list[str], numeric: list[int]) -> bool:
    """`<10` is a value, not a unit."""
    return bool(re.match(r"[<>~≈≤≥]", row[numeric[0]].strip()))


def _is_numbered(row: list[str]) -> bool:
    """Whether its numbers run evenly upwards or are years, as a header's do."""
    found = [int(cell) for cell in map(str.strip, row) if cell.isdecimal() and len(cell) < 9]
    steps = {b - a for a, b in pairwise(found)}
    years = bool(found) and all(1800 < number < 2200 for number in found)
    rising = (
        len(found) > 2 and min(steps) > 0 and (len(steps) == 1 or all(n % 5 == 0 for n in found))
    )
    return len(found) == sum(map(is_number, row)) and (years or rising)


def _check_width(row: list[str], line: int, width: int, is_usual: bool) -> None:
    """Cells beyond the header are further samples, or the pieces of a cell that lacks its quotes."""
    extra = [cell.strip() for cell in row[width - 1 :] if cell.strip()]
    split = any(
        re.fullmatch(r"\D?-?\d{1,3}", a) and re.fullmatch(r"\d{3}(?:\.\d+)?", b)
        for a, b in pairwise(row)
    )
    pieces = width == 1 or (split and _reach(row) <= width + 2)
    if pieces or not is_usual or not all(map(is_number, extra)):
        raise TableError(
            f"line {line} has {_reach(row)} cells but the header has {width}: "
            "put quotation marks around any cell that holds the separator"
        )


def _body(grid: Grid, first: int, start: int) -> tuple[list[list[str]], list[int]]:
    header = grid.rows[first]
    kept = [
        index
        for index, row in enumerate(grid.rows[start:], start)
        if "".join(row).strip("-–— \t") and row != header and not row[0].startswith("# ")
    ]
    while (
        len(kept) > 1
        and _filled(header) > 1
        and _filled(last := grid.rows[kept[-1]]) < _filled(header)
    ):
        text = "".join(last).strip()
        after_gap = (
            any(b - a > 1 for a, b in pairwise(kept[-4:])) and kept[-1] - kept[0] < len(kept) + 3
        )
        if (
            any(map(is_number, last))
            and not _NOTE.match(text[:12])
            or not (_NOTE.match(text) or after_gap)
        ):
            break
        kept.pop()
    rows, lines = [grid.rows[i] for i in kept], [grid.lines[i] for i in kept]
    width = max(_reach(header), len(header) * (not header[-1].strip() and grid.delimiter == ""))
    long = [i for i, row in enumerate(rows) if len(row) > len(header) and _reach(row) > width]
    for index in long if grid.delimiter else ():
        _check_width(rows[index], lines[index], width, 2 * len(long) > len(rows))
    return rows, lines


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


def arrange(grid: Grid) -> Table:
    first, start = _header(grid.rows)
    header = grid.rows[first]
    if (
        all(_BARE.fullmatch(cell.strip()) for cell in header)
        and not _is_numbered(header)
        and header[0].strip()
    ):
        if first and grid.delimiter == "," and _filled(grid.rows[first - 1]) == 1:
            _check_width(header, grid.lines[first], 1, is_usual=True)
        raise TableError(f"line {grid.lines[first]} holds only numbers: the table needs a header")
    rows, lines = _body(grid, first, start)
    if not rows:
        raise TableError("it has a header but no rows")
    if (
        all(len(row) == len(header) + 1 and row[-1].strip() for row in rows)
        and not is_number(rows[0][0])
        and len(header) > 2
    ):
        header = ["", *header]  # R leaves out the header of its row names.
    columns = [list(map(str.strip, column)) for column in zip_longest(header, *rows, fillvalue="")]
    columns = [column for column in columns if any(column)]
    names = [column.pop(0) for column in columns]
    table = tabulate(names, columns, lines, grid.delimiter)
    table.header_line = grid.lines[first]
    return table
