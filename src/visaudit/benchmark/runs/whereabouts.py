"""Where a run's data set is. The way there starts from the run, so the two can move together."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from visaudit.benchmark.dataset import Dataset, load_dataset
from visaudit.benchmark.runs.settings import Header
from visaudit.errors import VisAuditError
from visaudit.sandbox import can_confine

_NOTE = "dataset_folder"


def noting(header: Header, run: Path, dataset: Path | None) -> Header:
    """The header for a run in this folder. None stands for the bundled set."""
    if dataset is None:
        return header
    way = os.path.relpath(dataset.resolve(), run.resolve())
    printable = way.encode(errors="replace").decode()
    return replace(header, notes=header.notes | {_NOTE: printable})


def noted(header: Header, run: Path) -> Path | None:
    return run / header.notes[_NOTE] if _NOTE in header.notes else None


def find_dataset(header: Header, run: Path, known: Iterable[Dataset] = ()) -> Dataset:
    """The one that the run was played on, by its checksum."""
    place = noted(header, run)

    def candidates() -> Iterator[Dataset]:
        yield from known
        # A set's scripts may run unconfined, so there the user chooses it, not a stranger's run.
        if place and can_confine():
            with suppress(VisAuditError, OSError):
                yield load_dataset(place)
        yield load_dataset()

    for dataset in candidates():
        if dataset.checksum == header.provenance.dataset:
            return dataset
    name = header.notes.get("dataset_name", "")
    then = f", then in {os.path.normpath(place)}" if place else ""
    raise VisAuditError(f"{run} was played on another data set ({name}{then}): give its --dataset.")
