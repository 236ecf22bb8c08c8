"""Find a table's header: below any title, in one row or several, and above any row of units."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from visaudit.evidence.table.model import Row, TableError
from visaudit.evidence.table.numerals import MISSING, is_number

_PREAMBLE = 40
_VALUE = re.compile(r"""\s*(?:[<>~≈≤≥]|[$€£'="-]+\d)|[xX*]+$|\[.\]$|-?inf$""")
"""What stands for a number that can't be read as one."""
_YEAR = re.compile(r"(?:1[89]|2[01])\d\d")
_UNIT = re.compile(
    r"[(\[].*|[^\s_]{0,3}|\S+/\S+|\S*[%$£€°]\S*|per ?cent|count|(?:in|.* per) .+"
    r"|(?:thousand|million|billion|tonne|hour|minute|second|day|year|unit|metre)s",
    re.IGNORECASE,
)


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def reach(row: Row) -> int:
    """How many cells there are, up to the last that isn't empty."""
    return max((index + 1 for index, cell in enumerate(row) if cell.strip()), default=0)


def unmerged(cells: Row) -> list[str]:
    """A merged cell is saved as its text, then empty cells."""
    whole = list(cells)
    for index in range(1, len(whole)):
        whole[index] = whole[index] or whole[index - 1]
    return whole


def is_comment(row: Row) -> bool:
    return row[0].startswith("# ")


def _are_years(cells: Sequence[str]) -> bool:
    return bool(cells) and all(map(_YEAR.fullmatch, cells))


def is_numbered(row: Row) -> bool:
    """Whether its numbers run evenly upwards or are years, as a header's do."""
    found = [int(cell) for cell in map(str.strip, row) if cell.isdecimal() and len(cell) < 9]
    steps = {b - a for a, b in pairwise(found)}
    years = _are_years(list(map(str, found)))
    even = len(steps) == 1 or all(number % 5 == 0 for number in found)
    return len(found) == sum(map(is_number, row)) and (
        years or (len(found) > 2 and min(steps) > 0 and even)
    )


class Shape:
    """What the rows of data look like, judged by the later half of the first rows."""

    def __init__(self, body: list[Row]) -> None:
        self.width = max(Counter(map(reach, body)).items(), key=lambda item: item[::-1])[0]
        self.margin = min(len(row) - reach(row[::-1]) for row in body)
        counts = Counter(i for row in body for i, cell in enumerate(row[:500]) if is_number(cell))
        self._numeric = [index for index, count in counts.items() if 2 * count > len(body)]

    def over_numbers(self, row: Row) -> list[str]:
        return [row[index].strip() if index < len(row) else "" for index in self._numeric]

    def label(self, row: Row) -> str:
        return "".join(row[self.margin : self.margin + 1]).strip()

    def is_spanned(self, row: Row) -> bool:
        """A header may leave one cell empty, above the rows' names."""
        is_wide = reach(row) >= min(self.width, self.margin + 2)
        return is_wide and filled(row) >= max(1, self.width - self.margin - 1)

    def is_wordy(self, row: Row) -> bool:
        """Whether it has words, and no value, where the columns have numbers."""
        cells = self.over_numbers(row)
        if reach(row) > self.width or any(map(is_number, cells)) or any(map(_VALUE.match, cells)):
            return False
        return any(cell.lower() not in MISSING for cell in cells)

    def tells_apart(self, row: Row) -> bool:
        """Whether it gives each column of numbers a name of its own."""
        cells = self.over_numbers(row)
        return len(set(cells) - {""}) == len(cells)

    def is_header(self, row: Row) -> bool:
        return self.is_wordy(row) and self.tells_apart(row) and filled(row) > 1


@dataclass(frozen=True)
class Header:
    names: list[str]
    row: int
    start: int
    """The first row that may hold data."""
    shape: Shape


def find_header(rows: Sequence[Row]) -> Header:
    head = rows[: 5 * _PREAMBLE]
    used = [index for index, row in enumerate(head) if filled(row) and not is_comment(row)]
    if not used:
        raise TableError("there is no table in it")
    shape = Shape([rows[index] for index in used[len(used) // 2 :]])
    first = _first_row(rows, used, shape)
    levels, start = [first], first + 1
    for index in (index for index in used[:-1] if index > first):
        upper, row = rows[levels[-1]], rows[index]
        if _is_units(upper, row, shape):
            start = index + 1
        elif _is_level(upper, row, shape, is_third=len(levels) > 1):
            levels, start = [*levels, index], index + 1
        else:
            break
    # Names of groups, each merged over several columns, leave their row mostly empty.
    if first - 1 in used and filled(rows[first - 1]) > 1:
        levels.insert(0, first - 1)
    return Header(_merged([rows[level] for level in levels], shape), levels[-1], start, shape)


def _first_row(rows: Sequence[Row], used: list[int], shape: Shape) -> int:
    spanned = [index for index in used[:_PREAMBLE] if shape.is_spanned(rows[index])]
    first = spanned[0] if spanned else used[0]
    # Details of an export, as names and values, may be as wide as the table under them.
    for index in spanned[1:]:
        if not filled(rows[index - 1]) and shape.is_header(rows[index]):
            if sum(not shape.is_wordy(rows[i]) for i in spanned if i < index) < 2:
                return index
            break
    # A header may be shorter than rows of samples, or start as a comment does (# of rooms).
    above = rows[first - 1] if first else ()
    is_data = not shape.is_wordy(rows[first]) and not is_numbered(rows[first])
    is_header = filled(above) >= (max(2, shape.width) if above and is_comment(above) else 2)
    return first - 1 if is_data and is_header and shape.is_wordy(above) else first


def _is_units(upper: Row, row: Row, shape: Shape) -> bool:
    if shape.width == 1 or not shape.is_wordy(row) or not shape.is_header(upper):
        return False
    return not shape.label(row) or all(map(_UNIT.fullmatch, shape.over_numbers(row)))


def _is_level(upper: Row, row: Row, shape: Shape, is_third: bool) -> bool:
    """Whether `row` goes on with the header, or is the real one under a title."""
    if is_third and filled(row) == 1 and shape.label(row) and not shape.label(upper):
        return True  # pandas gives the index's name a row of its own.
    if not shape.tells_apart(upper) and not is_third:
        is_nameless = shape.label(upper) in ("", shape.label(row)) or not shape.label(row)
        return shape.is_wordy(row) or (is_nameless and _are_years(shape.over_numbers(row)))
    return shape.is_wordy(row) and shape.tells_apart(row)


def _merged(levels: list[Row], shape: Shape) -> list[str]:
    """The lowest row's names, after those above them where they need them to differ."""
    names = [cell.strip() for cell in levels[-1]]
    for upper in reversed(levels[:-1]):
        cells = [cell.strip() for cell in upper]
        if not shape.tells_apart(names):
            cells += [""] * (len(names) - len(cells))
            cells[shape.margin + 1 :] = unmerged(cells[shape.margin + 1 :])
            pairs = zip_longest(cells, names, fillvalue="")
            names = [" ".join(dict.fromkeys(pair)).strip() for pair in pairs]
        elif upper is not levels[0] or shape.is_spanned(upper):
            names = [name or "".join(cells[i : i + 1]) for i, name in enumerate(names)]
    return names
