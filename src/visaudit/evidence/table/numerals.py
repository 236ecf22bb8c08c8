"""Read a column's cells as numbers, in whichever way they are written."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from visaudit.evidence.table.model import Column, TableError

MISSING = frozenset(
    {"", "na", "n/a", "n.a.", "nan", "null", "none", "nil", "<na>", "nat", "missing", "?", "-", "–"}
    | {"—", "--", ".", "..", "...", ":", "#n/a", "#div/0!", "#value!", "#ref!", "\\n"}
    | {"#num!", "#name?", "#null!", "n.a", "n.d.", "n/d", "k.a.", "no data", "not available", "…"}
)
NUMERIC_SHARE = 0.65
"""How much of a column must be numbers for the rest to count as unreadable, not as names."""

_CURRENCY = r"(?:[A-Z]{0,2}[$€£¥₹]|(?:USD|EUR|GBP|CHF|JPY|kr\.?)(?=\s))"
_NUMERAL = re.compile(
    rf"""(?P<open>\()?(?P<sign>[-+−–]?)\s?(?:(?P<currency>{_CURRENCY})\s*)?(?P<inner>[-−(]?)
    (?P<digits>[.,]?\d(?:[\d.,]|[\s'’](?=\d{{3}}(?!\d)))*+)(?P<exponent>[eE][-+]?\d{{1,3}})?
    (?P<size>[KM]|\s?(?:k|[bm]n|thousand|[mb]illion)\b|(?(currency)[Bm]|(?!)))?
    (?P<unit>\s?(?:%|{_CURRENCY}|°[CF]?)|\s[^\W\d_][\w/²³]{{0,6}})?(?P<after>[-)]?)
    (?P<percent>(?<=\))%)?(?:\s?(?:[*†‡]+|\([a-z]\)|\[\w\])|(?<!^10)[¹²³])?""",
    re.VERBOSE,
)
_NO_MONEY = re.compile(r"(?<=^[$€£¥])\s*-$|^-(?=\s+[$€£¥]$)")
"""How the accounting format writes zero."""
_PLAIN = re.compile(r"(?:(?:-?\d{1,300}+(?:\.\d++)?+)?+\n)*+", re.ASCII)
_FRACTION = re.compile(r"0?[.,]0*[1-9]\d*")
_DECIMALS = re.compile(r"(?<=\.)\d+")
_DOUBTFUL = {",": "", "": "", ";": ",."}
"""The marks before three digits that a delimiter leaves in doubt. Others leave only the comma."""
_POWERS = {
    size: power
    for power, sizes in ((3, "k K thousand"), (6, "M m mn million"), (9, "B bn billion"))
    for size in sizes.split()
}
_PLAINLY: dict[int, int | None] = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_PLAINLY |= dict.fromkeys(map(ord, "\u200b\u200e\u200f\u2060\ufeff"))
_GROUPED = r"[1-9]\d{{0,2}}({0})(?:\d{{2}}\1)*\d{{3}}|[1-9]\d{{0,2}}({0})\d{{3}}(?:\2\d{{3}})+"
_BY_DECIMAL_MARK = {
    mark: re.compile(rf"(?:\d*|{_GROUPED.format(group)})(?:{re.escape(mark)}\d*)?")
    for mark, group in ((".", r"[,\s'’]"), (",", r"[.\s'’]"))
}


class Numeral(NamedTuple):
    digits: str
    sign: str
    power: int
    unit: str
    marks: str
    """The decimal marks with which its digits make a number."""


def numeral(cell: str) -> Numeral | None:
    if len(cell) >= 60:
        return None
    cell = cell if cell.isascii() else cell.translate(_PLAINLY)
    found = _NUMERAL.fullmatch(cell) or _NUMERAL.fullmatch(_NO_MONEY.sub("0", cell))
    if not found or (found["after"] == ")") != bool(found["open"] or found["inner"] == "("):
        return None
    digits = found["digits"]
    marks = "".join(mark for mark, pattern in _BY_DECIMAL_MARK.items() if pattern.fullmatch(digits))
    negative = found["sign"] not in "+" or found["inner"] or found["after"]
    power = max(-240, min(240, int((found["exponent"] or "e0")[1:])))
    power += _POWERS[found["size"].strip()] if found["size"] else 0
    unit = (found["unit"] or found["percent"] or found["currency"] or "").strip()
    return Numeral(digits, "-" if negative else "", power, unit, marks) if marks else None


def is_number(cell: str) -> bool:
    return numeral(cell.strip()) is not None


class Numerals:
    """One column's cells, before it is known whether `1,234` is over a thousand."""

    def __init__(
        self, name: str, cells: list[str], lines: Sequence[int], labels: Collection[int]
    ) -> None:
        """`labels` are rows that may hold a word, such as Total."""
        self._name, self._cells, self._lines = name, cells, lines
        self._text = "\n".join(cells) + "\n"
        self._is_plain = bool(_PLAIN.fullmatch(self._text)) and self._text.count("\n") == len(cells)
        self._read: dict[str, Numeral | None] = {}
        if self._is_plain:
            return
        ignored = {cells[row] for row in labels}
        head = [cell for cell in cells[:200] if cell.lower() not in MISSING]
        if len(head) < 20 or any(map(numeral, head)):
            self._read = {c: numeral(c) for c in dict.fromkeys(cells) if c.lower() not in MISSING}
        if not (known := [found for found in self._read.values() if found]):
            self._read = {}
            return
        filled = [cell for cell in cells if cell in self._read and cell not in ignored]
        share = sum(self._read[cell] is not None for cell in filled) / max(1, len(filled))
        # "1 month" and "3 months", or "5 kg" and "5 g", are no one measure.
        units = {found.unit for found in known} - {""}
        if share < NUMERIC_SHARE or len(units) > 1:
            self._read = {}
        for cell, one in self._read.items() if units == {"%"} else ():
            if one and not one.unit and _FRACTION.fullmatch(one.digits):
                self._read[cell] = None  # Among percentages, 0.15 may be 15%.

    def _examples(self) -> Iterable[tuple[str, Numeral]]:
        cells = (cell for cell in self._cells if "." in cell) if self._is_plain else self._read
        return ((cell, found) for cell in cells if (found := self._read.get(cell) or numeral(cell)))

    def proofs(self) -> dict[str, str]:
        """The decimal marks that some cell leaves no doubt of, each with that cell."""
        found: dict[str, str] = {}
        for cell, one in self._examples():
            if len(one.marks) == 1:
                found.setdefault(one.marks, cell)
                if self._is_plain:
                    break
        return found

    def _refuse(self, cell: str, why: str) -> TableError:
        place = f"line {self._lines[self._cells.index(cell)]}: " if self._lines else ""
        return TableError(f"{place}“{cell}” under “{self._name}” {why}")

    def _mark(self, elsewhere: set[str], delimiter: str) -> str:
        own = self.proofs()
        if len(own) > 1:
            raise self._refuse(own[","], f"has a decimal comma, but “{own['.']}” a decimal point")
        if "," in (own or elsewhere) and not delimiter:
            # A sheet's true numbers stand among those that were typed as text.
            doubtful = "." if own else ",."
        elif own or (len(elsewhere) == 1 and delimiter):
            return next(iter(own or elsewhere))
        elif delimiter in ("\t", "|") and any(map(str.isdecimal, self._cells)):
            doubtful = ",."  # Were 1.234 and 980 on one scale, it wouldn't matter which.
        else:
            doubtful = ",." if len(elsewhere) > 1 and delimiter else _DOUBTFUL.get(delimiter, ",")
        for cell, one in self._examples() if doubtful else ():
            if len(one.marks) > 1 and any(mark in one.digits for mark in doubtful):
                remedy = (
                    "save it with commas between the cells" if delimiter else "make it a number"
                )
                raise self._refuse(cell, f"may have decimals or thousands: {remedy}")
        return next(iter(own), ".")

    def column(self, elsewhere: set[str], delimiter: str) -> Column:
        """`elsewhere` are the decimal marks that other columns prove."""
        name, cells = self._name, self._cells
        if not self._read and not (self._is_plain and any(cells)):
            return Column(name, cells)
        mark = self._mark(elsewhere, delimiter)
        if self._is_plain and mark == ".":
            places = max(map(len, _DECIMALS.findall(self._text)), default=0)
            return Column(
                name, cells, [float(c) if c else None for c in cells], 0.5 * 10.0**-places
            )
        values, precisions = {}, []
        for cell in self._read or filter(None, dict.fromkeys(cells)):
            if one := self._read[cell] if self._read else numeral(cell):
                whole, _, decimals = one.digits.partition(mark)
                whole = "".join(filter(str.isdecimal, whole))
                values[cell] = float(f"{one.sign}0{whole}.{decimals}e{one.power}")
                precisions.append(0.5 * 10.0 ** (one.power - len(decimals)))
        unread = frozenset(cell for cell, one in self._read.items() if one is None)
        precision = min(precisions, default=0.0)
        return Column(name, cells, [values.get(cell) for cell in cells], precision, unread)
