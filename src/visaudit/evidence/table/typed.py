"""Tables whose cells have types of their own: workbooks, Parquet files and data frames."""

import warnings
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from visaudit.evidence.table.layout import tabulate
from visaudit.evidence.table.model import MAX_CELLS, Grid, SeveralSheets, Table, TableError
from visaudit.evidence.table.numerals import is_number

_MAX_UNPACKED = 512 << 20
_TOO_LARGE = f"a table may hold {MAX_CELLS:,} cells at most"


def _library(name: str, extra: str) -> Any:
    try:
        return import_module(name)
    except ImportError:
        raise TableError(f"reading it needs the `{extra}` extra, which brings {name}") from None


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, datetime):
        return value.replace(tzinfo=None).isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()


def _rows(sheet: Any) -> Iterator[tuple[Any, ...]]:
    cells = 0
    sheet.reset_dimensions()  # Some programs write a wrong size.
    for row in sheet.iter_rows():
        if (cells := cells + len(row) + 1) > MAX_CELLS:
            raise TableError(_TOO_LARGE)
        yield row


def _check_formulas(written: Any, results: dict[tuple[int, int], Any]) -> None:
    """Libraries that write workbooks leave each formula's result out, or write 0 for it."""
    formulas = [cell for row in _rows(written) for cell in row if cell.data_type == "f"]
    saved = [results.get((cell.row, cell.column), "") for cell in formulas]
    if None in saved or (len(saved) > 1 and set(saved) == {0}):
        place = formulas[saved.index(None) if None in saved else 0].coordinate
        raise TableError(f"the formula in {place} has no saved result: save it in a spreadsheet")


def _has_numbers(sheet: Any) -> bool:
    rows = ([_text(cell.value) for cell in row] for row in islice(_rows(sheet), 200))
    return sum(any(map(is_number, row)) for row in rows) > 1


def _choose(sheets: list[Any], name: str | None) -> Any:
    if name is not None:
        titled = {sheet.title.casefold(): sheet for sheet in sheets}
        if name.casefold() not in titled:
            raise TableError(f"its sheets are {', '.join(sheet.title for sheet in sheets)}")
        return titled[name.casefold()]
    visible = [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    tables = list(filter(_has_numbers, visible))
    if len(titles := [sheet.title for sheet in tables]) > 1:
        raise SeveralSheets(
            f"its sheets {', '.join(titles)} all hold tables: "
            f"put one after the file's name, as in #{titles[-1]}",
            titles,
        )
    return (tables or visible)[0]


def _sheet(path: Path, name: str | None) -> list[list[str]]:
    load = partial(_library("openpyxl", "xlsx").load_workbook, read_only=True)
    with path.open("rb") as file, ZipFile(file) as parts:
        if sum(part.file_size for part in parts.infolist()) > _MAX_UNPACKED:
            raise TableError(
                f"a workbook may hold {_MAX_UNPACKED >> 20} MiB unpacked: save it as CSV"
            )
        sheet = _choose(load(file, data_only=True).worksheets, name)
        rows, suspects = [], {}
        for row in _rows(sheet):
            rows.append([_text(cell.value) for cell in row])
            for cell in row:
                if not cell.value and cell.data_type == "n" and hasattr(cell, "row"):
                    suspects[cell.row, cell.column] = cell.value
        if suspects:
            _check_formulas(load(file)[sheet.title], suspects)
    return rows


def workbook(path: Path, sheet: str | None) -> Grid:
    """That sheet, or the one visible sheet that holds numbers, with each formula's last result."""
    try:
        with warnings.catch_warnings(action="ignore"):
            rows = _sheet(path, sheet)
    except (TableError, OSError):
        raise
    except Exception as error:  # A damaged file fails in the zip, the XML or anywhere above.
        raise TableError(f"it isn't a workbook that can be read: {error}") from None
    return Grid(rows, list(range(1, len(rows) + 1)), "")


def parquet(path: Path) -> Any:
    reader = _library("pyarrow.parquet", "parquet")
    try:
        file = reader.ParquetFile(path)
        if file.metadata.num_rows * file.metadata.num_columns > MAX_CELLS:
            raise TableError(_TOO_LARGE)
        return file.read().to_pandas()
    except (ValueError, NotImplementedError, OSError) as error:
        raise TableError(f"it isn't a Parquet file that can be read: {error}") from None


def _cells(column: Any) -> list[str]:
    if str(column.dtype).lower() == "float32":  # Widened, 0.1 would be 0.100000001490116.
        column = column.astype(str).where(column.notna())
    gaps = column.isna().tolist()
    return ["" if gap else _text(value) for value, gap in zip(column.tolist(), gaps, strict=True)]


def from_frame(frame: Any) -> Table:
    import pandas as pd

    frame = frame.to_pandas() if hasattr(frame, "to_pandas") else frame
    frame = frame.to_frame() if isinstance(frame, pd.Series) else frame
    if not isinstance(frame, pd.DataFrame):
        raise TableError(f"a table is a file or a DataFrame, not {type(frame).__name__}")
    if frame.size > MAX_CELLS:
        raise TableError(_TOO_LARGE)
    if frame.empty:
        raise TableError("the table is empty")
    index = frame.index
    levels = [index.get_level_values(level) for level in range(index.nlevels)]
    if index.name is None and index.dtype.kind == "i" and index.min() < 1000:
        levels = []  # Mere row numbers.
    names = [level.name for level in levels] + list(frame.columns)
    header = [
        " ".join(map(_text, name)) if isinstance(name, tuple) else _text(name) for name in names
    ]
    columns = [*map(pd.Series, levels), *(column for _, column in frame.items())]
    return tabulate(header, list(map(_cells, columns)), (), "")
