"""A series' words and cells, by which its traces in a script are known."""

import re
from collections.abc import Callable
from itertools import takewhile

import numpy as np

from visaudit.edits.restoring import Member
from visaudit.evidence.table import Column
from visaudit.evidence.ties import Label, Tie, Ties
from visaudit.evidence.ties.names import likeness, told_apart, words
from visaudit.evidence.ties.shown import Floats

Run = tuple[str | float | None, ...]
_RATIOS = frozenset({"ratio", "rate", "per", "share", "margin", "growth", "percent", "percentage"})
_MULTIPLES = {
    r"(?i)billion|\bbn\b": "1e9",
    r"(?i)million|[$£€]m\b": "1e6",
    r"(?i)thousand|[$£€]k\b|(?<![\d,])000s?\b": "1000",
}
_AGGREGATES: dict[str, Callable[[Floats], float]] = {"sum": np.nansum, "mean": np.nanmean}


def _run(column: Column, rows: list[int]) -> Run:
    return tuple((column.numbers or column.cells)[row] for row in rows)


def _partner(header: str, own: Label, other: Label, columns: list[Column]) -> str:
    """`sd35` is to `cop35` as `sd55` is to `cop55`."""
    ours, theirs = (set(words(text)) for text in told_apart(own.text, other.text))
    wanted = set(words(header)) - ours | theirs
    return next((column.name for column in columns if set(words(column.name)) == wanted), header)


def _of_column(ties: Ties, tie: Tie, own: Label, label: Label) -> tuple[list[str], list[Run]]:
    frame = tie.frame
    by_name = {column.name: column for column in frame.columns}
    companions = (other for other in ties.tied if other.shown in tie.shown.companions)
    further = [
        h
        for other in companions
        if other.shown.channel != "position"
        for h in other.derivation.columns
    ]
    headers = [
        label.text,
        *(_partner(h, own, label, frame.columns) for h in further if h != own.text),
    ]
    drawn = frame.table_rows[tie.rows[np.argsort(tie.marks, kind="stable")]].tolist()
    runs = []
    for header in headers:
        whole = _run(by_name[header], frame.table_rows.tolist())
        runs += [_run(by_name[header], drawn), whole, tuple(n for n in whole if n is not None)]
    return headers, runs


def _of_group(tie: Tie, label: Label) -> tuple[list[Run], int]:
    frame = tie.frame
    wanted = {} if tie.shown.is_joined else dict(tie.derivation.where)
    wanted[label.key] = label.text
    inside = frame.rows_of(wanted.items())
    rows = list(dict.fromkeys(frame.table_rows[inside].tolist()))
    runs = [_run(column, rows) for column in frame.table.columns if column.name != label.key]
    if len(rows) == 1:  # Its values run along the row.
        drawn = (
            dict.fromkeys(cell.column for cell in tie.cells()) if frame.melted else frame.columns
        )
        runs.append(tuple(cell for column in drawn for cell in _run(column, rows)))
    elif tie.shown.is_joined and tie.derivation.aggregate in _AGGREGATES and not frame.melted:
        measure = frame.data[frame.names.index(tie.derivation.columns[:1])]
        runs.append((float(_AGGREGATES[tie.derivation.aggregate](measure[inside])),))
    return runs, len(rows)


def member(ties: Ties, tie: Tie, own: Label, label: Label, name: str) -> Member:
    """The series with this label, taking the cells that answer to those of the tie's `own`."""
    shown, series = tie.shown, None
    if label == own:
        marks = (
            m for m, one in enumerate(shown.series) if name in (one.parent, *shown.at[m : m + 1])
        )
        series = shown.series_at(next(marks, 0))
    name = name.split("\n")[0]
    if label.key:
        runs, rows = _of_group(tie, label)
        return Member((name, label.text), tuple(runs), rows, series)
    headers, runs = _of_column(ties, tie, own, label)
    return Member((name, *headers), tuple(runs), len(tie.frame), series)


def unit_for(label: str, member: Member) -> str:
    """The arithmetic that an axis's label calls for, where the cells are plainly in other units."""
    cells = (cell for run in member.runs[:1] for cell in run)
    largest = max((abs(cell) for cell in cells if isinstance(cell, float)), default=0)
    for pattern, unit in _MULTIPLES.items():
        if re.search(pattern, label) and largest >= float(unit) * (2 if unit == "1000" else 0.1):
            return f" / {unit}"
    is_share = (
        "%" in label
        and 0 < largest <= 1
        and not {"pct", "%", "percent"} & {*words(member.words[1])}
    )
    return " * 100" if is_share else ""


def is_derived(member: Member) -> bool:
    """Whether it is named as a ratio, while its header plainly speaks of something else."""
    name, header = (words(text) for text in member.words[:2])
    if (
        _RATIOS.isdisjoint(name)
        or not _RATIOS.isdisjoint(header)
        or min(map(len, header), default=0) < 5
    ):
        return False
    measured = " ".join(takewhile(lambda word: word != "per", name))
    return likeness(measured, member.words[1]) <= 0.3
