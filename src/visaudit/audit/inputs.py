"""Take a chart and its evidence in any of the forms that people have them in."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from visaudit.audit.finding import Doubt
from visaudit.audit.subject import Subject
from visaudit.chart.flaws import Category
from visaudit.errors import VisAuditError
from visaudit.sandbox import Script

if TYPE_CHECKING:
    from visaudit.evidence.table import Table

_TABLE_SUFFIXES = {".csv", ".tsv", ".tab", ".txt", ".dat", ".xlsx", ".xlsm", ".parquet", ".pq"}
_TABLE_SUFFIXES |= {
    ".xls",
    ".ods",
    ".json",
    ".jsonl",
    ".gz",
    ".zip",
}  # To say why they aren't read.
_TEXT_SUFFIXES = (".txt", ".md", ".rst", ".tex")


def load_subject(path: str | os.PathLike[str]) -> Subject:
    if Path(path).suffix.lower() == ".ipynb":
        from visaudit.audit.notebook import load_notebook

        return load_notebook(Path(path))
    return Subject(os.fspath(path), Script.load(path))


def load_summary(summary: str | os.PathLike[str] | None) -> tuple[str, str]:
    """Its text and its name. A string is the summary itself unless it is, or looks like, a path."""
    from visaudit.evidence.summary.reading import read_summary, within_limit

    if summary is None:
        return "", "the summary"
    if isinstance(summary, str) and not os.path.isfile(summary):  # noqa: PTH113  (never raises)
        one_word = len(summary.split()) == 1
        if not one_word and ("\n" in summary or not summary.lower().endswith(_TEXT_SUFFIXES)):
            return within_limit(summary, "the summary"), "the summary"
    return read_summary(summary), os.fspath(summary)


def load_tables(data: Any) -> "dict[str, Table]":
    """From a path or a DataFrame, or a list of them."""
    from visaudit.evidence.table import read_table

    given = [] if data is None else data if isinstance(data, list | tuple) else [data]
    tables = {}
    for number, source in enumerate(given, 1):
        if isinstance(source, str | os.PathLike):
            tables[os.fspath(source)] = read_table(source)
        elif hasattr(source, "to_csv"):
            tables["the table" if len(given) == 1 else f"table {number}"] = read_table(source)
        else:
            raise VisAuditError(f"data must be a path or a DataFrame, not {type(source).__name__}")
    return tables


def tables_read(files: Iterable[str]) -> "tuple[dict[str, Table], list[Doubt]]":
    """The tables among the files that a script opened."""
    from visaudit.evidence.table import SeveralSheets, read_table

    paths = [
        str(file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file)
        for file in map(Path, files)
        if file.suffix.lower() in _TABLE_SUFFIXES and file.is_absolute() and file.is_file()
    ]
    tables, doubts = {}, []
    for path in paths:
        try:
            tables[path] = read_table(path)
        except SeveralSheets as error:  # The script's numbers come from one of them.
            paths += [f"{path}#{sheet}" for sheet in error.sheets]
        except VisAuditError as error:
            doubts.append(Doubt(None, f"A file that the script reads is no table: {error}"))
    return tables, doubts


def choose_rules(select: Iterable[str] = (), ignore: Iterable[str] = ()) -> frozenset[Category]:
    def categories(names: Iterable[str]) -> set[Category]:
        listed = ",".join([names] if isinstance(names, str) else names).replace("-", "_")
        wanted = {name.strip().lower() for name in listed.split(",")} - {""}
        if unknown := wanted - set(Category):
            raise VisAuditError(
                f"There is no rule {min(unknown)!r}. The rules are {', '.join(Category)}."
            )
        return set(map(Category, wanted))

    if rules := frozenset((categories(select) or set(Category)) - categories(ignore)):
        return rules
    raise VisAuditError("Every rule is ignored, so there is nothing to check.")
