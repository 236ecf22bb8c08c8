import csv
import io
from itertools import zip_longest
from os import PathLike
from pathlib import Path
from typing import Any

from visaudit.chart.text import as_number
from visaudit.evidence.table.model import Column, Table


def _column(name: str, cells: list[str]) -> Column:
    found = [as_number(cell) for cell in cells]
    known = [number for number in found if number]
    if not known or len(known) < sum(map(bool, cells)):
        return Column(name, cells)
    numbers = [number.value if number else None for number in found]
    return Column(name, cells, numbers, min(number.precision for number in known))


def parse_table(text: str) -> Table:
    rows = [row for row in csv.reader(io.StringIO(text.strip())) if row]
    columns = zip_longest(*rows, fillvalue="")
    return Table([_column(name.strip(), [c.strip() for c in cells]) for name, *cells in columns])


def read_table(source: str | PathLike[str] | Any) -> Table:
    if isinstance(source, str | PathLike):
        return parse_table(Path(source).read_text(encoding="utf-8-sig"))
    return parse_table(source.to_csv(index=False))
