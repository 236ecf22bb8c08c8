"""A table as people save it, read into named columns of text and numbers."""

from visaudit.evidence.table.model import Column, SeveralSheets, Table, TableError
from visaudit.evidence.table.reading import file_and_sheet, parse_stored, parse_table, read_table

__all__ = [
    "Column",
    "SeveralSheets",
    "Table",
    "TableError",
    "file_and_sheet",
    "parse_stored",
    "parse_table",
    "read_table",
]
