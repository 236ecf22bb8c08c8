"""Find a table's header, below any title and above any row of units."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from visaudit.evidence.table.model import Row, TableError
from visaudit.evidence.table.numerals import MISSING, is_number

_PREAMBLE = 40
_BOUND = re.compile(r"\s*[<>~≈≤≥]")
_UNIT = re.compile(
    r"[(\[].*|[^\s_]{0,3}|\S+/\S+|\S*[%$£€°]\S*|per ?cent|count"
    r"|(?:thousand|million|billion|tonne|hour|minute|second|day|year|unit|metre)s"
)


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def reach(row: Row) -> int:
    """How many cells there are, up to the last that isn't empty."""
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def is_numbered(row: Row) -> bool:
    """Whether its numbers run evenly upwards or are years, as a header's do."""
    found = [int(cell) for cell in map(str.strip, row) if cell.isdecimal() and len(cell) < 9]
    steps = {b - a for a, b in pairwise(found)}
    years = bool(found) and all(1800 < number < 2200 for number in found)
    even = len(steps) == 1 or all(number % 5 == 0 for number in found)
    return len(found) == sum(map(is_number, row)) and (
        years or (len(found) > 2 and min(steps) > 0 and even)
    )


class _Shape:
    """What the rows of data look like, judged by the later half of the first rows."""

    def __init__(self, body: list[Row]) -> None:
        self.width = max(Counter(map(reach, body)).items(), key=lambda item: item[::-1])[0]
        self.margin = min(len(row) - reach(row[::-1]) for row in body)
        counts = Counter(i for row in body for i, cell in enumerate(row[:500]) if is_number(cell))
        self._numeric = [index for index, count in counts.items() if 2 * count > len(body)]

    def over_numbers(self, row: Row) -> list[str]:
        return [row[index].strip() for index in self._numeric if index < len(row)]

    def is_spanned(self, row: Row) -> bool:
        """A header may leave one cell empty, above the rows' names."""
        is_wide = reach(row) >= min(self.width, self.margin + 2)
        return is_wide and filled(row) >= max(1, self.width - self.margin - 1)

    def is_wordy(self, row: Row) -> bool:
        """Whether it has words, and no value, where the columns have numbers."""
        cells = self.over_numbers(row)
        if reach(row) > self.width or any(is_number(cell) or _BOUND.match(cell) for cell in cells):
            return False
        return any(cell.lower() not in MISSING for cell in cells)


def find_header(rows: Sequence[Row]) -> tuple[int, int]:
    """The header's row and the first row of data."""
    used = [
        i
        for i, row in enumerate(rows[: 5 * _PREAMBLE])
        if filled(row) and not row[0].startswith("# ")
    ]
    if not used:
        raise TableError("there is no table in it")
    shape = _Shape([rows[index] for index in used[len(used) // 2 :]])
    first = next((i for i in used[:_PREAMBLE] if shape.is_spanned(rows[i])), used[0])
    # Rows of samples are longer than their header.
    above = rows[first - 1] if first - 1 in used else ()
    if (
        filled(above) > 1
        and shape.is_wordy(above)
        and not shape.is_wordy(rows[first])
        and not is_numbered(rows[first])
    ):
        return first - 1, first
    data = first + 1
    for index in (index for index in used[:-1] if index > first):
        if not shape.is_wordy(rows[index]):
            break
        is_units = shape.width > 1 and all(map(_UNIT.fullmatch, shape.over_numbers(rows[index])))
        first, data = first if is_units else index, index + 1
    return first, data
