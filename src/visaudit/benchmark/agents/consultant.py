"""Give a model the findings that the auditor couldn't repair, in an episode of their own."""

import csv
import io
from contextlib import closing, suppress
from dataclasses import dataclass
from importlib.util import decode_source
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from visaudit.audit.examination import Examination
from visaudit.benchmark.agents.journal import Budget, Entry
from visaudit.benchmark.agents.model import ModelAgent
from visaudit.benchmark.episode import SCRIPT, SUMMARY, TABLE, Session
from visaudit.benchmark.episode.pictures import viewable
from visaudit.benchmark.episode.rules import PICTURE
from visaudit.benchmark.episode.tools import MAX_FILE_BYTES, Toolbox
from visaudit.benchmark.episode.workspace import ToolError, Workspace
from visaudit.benchmark.log import Log
from visaudit.errors import VisAuditError
from visaudit.evidence.table import Table
from visaudit.models.client import Model
from visaudit.sandbox import Depth, require_confinement
from visaudit.sandbox.launcher import imports_of

MOST_TURNS = 30
_TASK = """\
An audit of this chart found the flaws below. Repair them by the smallest edits to {script}, at \
their causes. Your repair is kept only if they are gone and nothing else on the chart has changed.

{findings}

Your folder holds: {files}. The tables and any summary are correct. Your answer is {script} as it \
stands when you finish."""


@dataclass(frozen=True)
class Consultant:
    model: Model

    def __call__(self, examination: Examination) -> str:
        """The script as the model leaves it. The caller verifies it."""
        require_confinement()  # The user trusts their own script, not a model's.
        files = _files(examination)
        findings = (f"- line {f.line}, {f.category}: {f.message}" for f in examination.findings)
        task = _TASK.format(script=SCRIPT, findings="\n".join(findings), files=", ".join(files))
        image = viewable(files[PICTURE]) if PICTURE in files else None
        with (
            closing(Workspace(files)) as workspace,
            closing(Toolbox(workspace, trusted=False)) as toolbox,
            TemporaryDirectory() as folder,
        ):
            journal = Log(Path(folder, "journal"), Entry)
            agent = ModelAgent(self.model, lambda _: journal, Budget(None))
            agent(Session("repair", task, image, toolbox, MOST_TURNS))
            try:
                return decode_source(workspace.read(SCRIPT, MAX_FILE_BYTES))
            except (ToolError, SyntaxError, UnicodeError, LookupError):
                return examination.subject.code


def _files(examination: Examination) -> dict[str, bytes]:
    """The script, its evidence, and the files beside it that it needs. Nothing else."""
    subject, evidence = examination.subject, examination.evidence
    assert subject.script and subject.script.path
    folder, outcome = subject.script.path.parent, subject.run()
    modules = [folder / f"{name.partition('.')[0]}.py" for name in imports_of(subject.code)]
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in [*map(Path, outcome.files_read), *modules]
        if _is_shareable(path, folder)
    }
    for number, table in enumerate(evidence.tables.values(), 1):
        name = TABLE if number == 1 and TABLE not in files else f"evidence-{number}.csv"
        files[name] = _as_csv(table)
    if evidence.summary:
        files[SUMMARY] = evidence.summary.encode()
    with suppress(VisAuditError):  # Plotly's picture needs a browser.
        if image := subject.run(Depth.IMAGE).image:
            files[PICTURE] = image
    return files | {SCRIPT: subject.code.encode()}


def _is_shareable(path: Path, folder: Path) -> bool:
    """Hidden files, such as .env, hold secrets more often than data."""
    inside = path.is_relative_to(folder) and path.resolve().is_relative_to(folder.resolve())
    if not inside or any(part.startswith(".") for part in path.relative_to(folder).parts):
        return False
    return path.is_file() and path.stat().st_size <= MAX_FILE_BYTES


def _as_csv(table: Table) -> bytes:
    text = io.StringIO()
    columns = ([column.name, *column.cells] for column in table.columns)
    csv.writer(text).writerows(zip_longest(*columns, fillvalue=""))
    return text.getvalue().encode()
