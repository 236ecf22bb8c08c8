"""A table as people save it, read into named columns of text and numbers."""

from visaudit.evidence.table.model import Column, Table, TableError
from visaudit.evidence.table.reading import parse_table, read_table

__all__ = ["Column", "Table", "TableError", "parse_table", "read_table"]
