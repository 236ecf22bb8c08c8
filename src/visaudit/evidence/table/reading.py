"""Read a table from text, a file or a data frame."""

import re
from os import PathLike
from pathlib import Path
from typing import Any

from visaudit.decoding import DecodingError, decode_text
from visaudit.evidence.table.delimited import split
from visaudit.evidence.table.layout import arrange
from visaudit.evidence.table.model import MAX_BYTES, SeveralSheets, Table, TableError

_TOO_LARGE = f"a table may hold {MAX_BYTES >> 20} MiB at most"


def parse_table(text: str) -> Table:
    """A table separated by commas, semicolons, tabs or bars."""
    if len(text) > MAX_BYTES:
        raise TableError(_TOO_LARGE)
    return arrange(split(text))


def parse_stored(text: str) -> Table:
    """A data set stays usable, without its table, if an earlier release let a doubtful one in."""
    try:
        return parse_table(text)
    except TableError:
        return Table([])


def file_and_sheet(source: str | PathLike[str]) -> tuple[Path, str | None]:
    """`book.xlsx#Final` is a sheet of a workbook."""
    found = re.fullmatch(r"(.+\.xls[xm])#([^/]+)", str(Path(source)), re.IGNORECASE)
    return (Path(found[1]), found[2]) if found else (Path(source), None)


def _read_file(path: Path, sheet: str | None) -> Table:
    from visaudit.evidence.table import typed

    if path.stat().st_size > MAX_BYTES:
        raise TableError(_TOO_LARGE)
    suffix = path.suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        return arrange(typed.workbook(path, sheet))
    if suffix in (".parquet", ".pq"):
        return typed.from_frame(typed.parquet(path))
    if suffix in (".xls", ".ods", ".numbers", ".json", ".jsonl", ".gz", ".zip", ".py", ".ipynb"):
        raise TableError(f"a table is a CSV, xlsx or Parquet file, not {suffix}")
    with path.open("rb") as file:
        return parse_table(decode_text(file.read(MAX_BYTES + 1)))


def read_table(source: str | PathLike[str] | Any) -> Table:
    """A CSV, xlsx or Parquet file, or a pandas DataFrame or Series."""
    if not isinstance(source, str | PathLike):
        from visaudit.evidence.table.typed import from_frame

        return from_frame(source)
    try:
        return _read_file(*file_and_sheet(source))
    except OSError as error:
        raise TableError(f"{source}: {error.strerror}") from None
    except SeveralSheets as error:
        raise SeveralSheets(f"{source}: {error}", error.sheets) from None
    except (TableError, DecodingError) as error:
        raise TableError(f"{source}: {error}") from None
