"""Tables whose cells have types of their own: workbooks, Parquet files and data frames."""

import warnings
from datetime import datetime
from importlib import import_module
from pathlib import Path
from typing import Any

from visaudit.evidence.table.layout import tabulate
from visaudit.evidence.table.model import MAX_CELLS, Grid, Table, TableError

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


def _sheet(sheet: Any) -> list[list[str]]:
    rows, cells = [], 0
    sheet.reset_dimensions()  # Some programs write a wrong size.
    for row in sheet.iter_rows(values_only=True):
        rows.append(list(map(_text, row)))
        if (cells := cells + len(row) + 1) > MAX_CELLS:
            raise TableError(_TOO_LARGE)
    return rows


def _has_numbers(rows: list[list[str]]) -> bool:
    return (
        sum(any(cell[-1:].isdigit() and " " not in cell for cell in row) for row in rows[:200]) > 1
    )


def workbook(path: Path) -> Grid:
    """The one visible sheet that holds numbers, with each formula's last result."""
    openpyxl = _library("openpyxl", "xlsx")
    try:
        with warnings.catch_warnings(action="ignore"), path.open("rb") as file:
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets = {s.title: _sheet(s) for s in book.worksheets if s.sheet_state == "visible"}
    except (TableError, OSError):
        raise
    except Exception as error:  # A damaged file fails in the zip, the XML or anywhere above.
        raise TableError(f"it isn't a workbook that can be read: {error}") from None
    tables = {title: rows for title, rows in sheets.items() if _has_numbers(rows)}
    if len(tables) > 1:
        raise TableError(f"its sheets {', '.join(tables)} all hold tables: save the chart's alone")
    rows = next(iter((tables or sheets).values()), [])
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
