"""A table as people save it, read into named columns of text and numbers."""

from visaudit.evidence.table.model import Column, Table, TableError
from visaudit.evidence.table.reading import decode_table, parse_table, read_table

__all__ = ["Column", "Table", "TableError", "decode_table", "parse_table", "read_table"]
