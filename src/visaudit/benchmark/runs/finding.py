"""The runs in the folders that a user names."""

from collections.abc import Iterable
from pathlib import Path

from visaudit.errors import VisAuditError

HEADER = "run.json"


def run_folders(folder: Path) -> list[Path]:
    """The folder if it is a run, or else the runs directly in it, as a sweep leaves them."""
    if (folder / HEADER).is_file():
        return [folder]
    return sorted(file.parent for file in folder.glob(f"*/{HEADER}"))


def find_runs(folders: Iterable[Path]) -> list[Path]:
    """Every run in these folders, once."""
    found: dict[Path, Path] = {}
    for folder in folders:
        if not (runs := run_folders(folder)):
            raise VisAuditError(f"{folder} is not a run, nor a folder of runs: no {HEADER}.")
        found |= {run.resolve(): run for run in runs}
    return list(found.values())
