"""Rows that only sum up others: totals and averages at either end, and subtotals between."""

import re

from visaudit.evidence.table.model import Column

_AT_AN_END = re.compile(
    r"(?:grand |overall )?(?:totals?|sum|summe|gesamt|all|overall|(?P<mean>average|mean))\b.{0,16}",
    re.IGNORECASE,
)
_SUBTOTAL = re.compile(r"sub-?total\b.*|total .+|.+ (?:sub-?)?total", re.IGNORECASE)


def labelled_rows(cells: list[list[str]]) -> dict[int, str]:
    """The rows that are named as if they summed up others, each with that name."""
    height = len(cells[0]) if cells else 0
    found: dict[int, str] = {}
    for column in reversed(cells[:3]) if height > 2 else ():
        for end in (range(height - 1, max(1, height - 4), -1), range(1)):
            for row in end:
                if not _AT_AN_END.fullmatch(column[row]):
                    break
                found[row] = column[row]
        if "total" in "".join(column).lower():
            found |= {row: cell for row, cell in enumerate(column) if _SUBTOTAL.fullmatch(cell)}
    return dict(sorted(found.items()))


def _sums_up(column: Column, row: int, parts: list[int], is_mean: bool) -> bool:
    if not column.numbers or not (stated := column.numbers[row]):
        return False
    known = [number for part in parts if (number := column.numbers[part]) is not None]
    expected = sum(known) / max(1, len(known) * is_mean)
    slack = column.precision * (2 if is_mean else min(len(known) + 1, 4))
    return abs(expected - stated) <= slack + 1e-9 * abs(stated)


def totals(columns: list[Column], labelled: dict[int, str]) -> dict[int, str]:
    """Those that do sum up the rows of their own block, or all rows."""
    if not labelled:
        return {}
    height = len(columns[0].cells)
    ordinary = [row for row in range(height) if row not in labelled]
    found, start = {}, 0
    for row, label in labelled.items():
        at_an_end = _AT_AN_END.fullmatch(label) if row == 0 or row > height - 4 else None
        spans = [list(range(start, row))] * bool(_SUBTOTAL.fullmatch(label))
        spans += [ordinary] * bool(at_an_end)
        is_mean = bool(at_an_end and at_an_end["mean"])
        if any(_sums_up(column, row, span, is_mean) for span in spans for column in columns):
            found[row] = label
        start = row + 1
    return found
