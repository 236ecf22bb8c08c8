"""What an export says of itself. The agent can read it, so it holds nothing of the flaws."""

from pathlib import Path

import msgspec

from visaudit.benchmark.episode import Rules
from visaudit.benchmark.formats import read_header
from visaudit.errors import VisAuditError

FORMAT = 1
MANIFEST, TASK, FINISHED = "export.json", "task.md", "finished"


class Export(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    rules: Rules
    dataset: str
    prompts: str
    tasks: tuple[str, ...]
    """Sorted, and in place of the filters: both those and a run's order would tell of the flaws."""

    @classmethod
    def read(cls, folder: Path) -> "Export":
        if not (folder / MANIFEST).is_file():
            raise VisAuditError(
                f"{folder} has no {MANIFEST}. Name the folder that export wrote, with --tasks."
            )
        return read_header(folder / MANIFEST, cls, newest=FORMAT)
