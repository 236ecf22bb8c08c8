"""Score what an outside agent left, into an ordinary run."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from visaudit.benchmark.dataset import Dataset, Instance, load_dataset
from visaudit.benchmark.episode import SCRIPT, Effort, Ending, Rules, Usage, judge, prompts
from visaudit.benchmark.episode.episode import as_submission
from visaudit.benchmark.episode.tools import MAX_FILE_BYTES
from visaudit.benchmark.machine import default_workers
from visaudit.benchmark.runs import Header, Played, Record, Run, Selection, Settings, Transcript
from visaudit.benchmark.runs.play import as_gap
from visaudit.benchmark.runs.threads import play_all
from visaudit.errors import VisAuditError
from visaudit.integrations.folders.manifest import FINISHED, Export
from visaudit.sandbox import require_confinement, warm_up

_UNSEEN = Effort(usage=Usage(input_tokens=None, output_tokens=None, cost=None))


@dataclass(frozen=True)
class _Answer:
    code: str | None
    ending: Ending


def submit_tasks(
    submissions: str | Path,
    name: str,
    out: str | Path | None = None,
    *,
    tasks: str | Path | None = None,
    dataset: Dataset | None = None,
    all_finished: bool = False,
    unconfined: bool = False,
    progress: Callable[[Run], None] = lambda run: None,
) -> Run:
    """`submissions` holds ID/chart.py or ID.py, and is the export itself unless `tasks` is."""
    folder, dataset = Path(submissions), dataset or load_dataset()
    export = _matching(Path(tasks or folder), dataset)
    if not unconfined:
        require_confinement()
    settings = Settings(agent=name, rules=export.rules, selection=Selection(id=export.tasks))
    instances = settings.selection.choose(dataset, export.rules)
    found = {each.id: _answer(folder, each, export.rules, all_finished) for each in instances}
    if not (answers := {id: answer for id, answer in found.items() if answer}):
        raise VisAuditError(
            f"{folder} shows no work on any task: no ID.py, changed ID/{SCRIPT} or ID/{FINISHED}. "
            "If the agent chose to change nothing, pass --all-finished."
        )
    warm_up(instances[0].code)
    header = Header.new(settings, dataset, len(instances))
    with Run.claim(Path(out or header.default_folder()), header, dataset) as run:
        _refuse_changes(run, answers)
        progress(run)

        def keep(played: Played) -> None:
            run.add(played)
            progress(run)

        play_all(
            [each for each in instances if each.id in answers and not run.is_scored(each.id)],
            partial(_score, answers, export.rules, unconfined),
            keep,
            workers=default_workers(online=False),
            stop=threading.Event(),
        )
    return run


def _matching(folder: Path, dataset: Dataset) -> Export:
    export = Export.read(folder)
    if export.dataset != dataset.checksum:
        raise VisAuditError(
            f"{folder} wasn't exported from the data set {dataset.manifest.name!r}. "
            "Give the same --dataset."
        )
    if export.prompts != prompts.prompts_checksum():
        raise VisAuditError(
            f"{folder} was exported with other prompts. Submit it with the version that wrote it."
        )
    return export


def _answer(folder: Path, instance: Instance, rules: Rules, all_finished: bool) -> _Answer | None:
    """None where the task wasn't started, which is a gap and not a wrong answer."""
    task = folder / instance.id
    alone, within = _script(folder / f"{instance.id}.py"), _script(task / SCRIPT)
    changed = within != (as_submission(instance.code.encode()) if rules.condition.code else None)
    if alone is not None:
        if changed and within not in (None, alone):
            raise VisAuditError(f"{task}.py and {task / SCRIPT} differ. Remove one of them.")
        return _Answer(alone, Ending.FINISHED)
    if not task.is_dir():
        return None
    if all_finished or (task / FINISHED).exists():
        return _Answer(within, Ending.FINISHED)
    return _Answer(within, Ending.LEFT) if changed else None


def _script(file: Path) -> str | None:
    """As in an episode: None if there is none, and empty if it is no readable script."""
    if file.is_symlink():  # The agent may have aimed it at any of the user's files.
        raise VisAuditError(f"{file} is a link. Put the script itself there, or remove it.")
    if not file.exists():
        return None
    readable = file.is_file() and file.stat().st_size <= MAX_FILE_BYTES
    return as_submission(file.read_bytes()) if readable else ""


def _refuse_changes(run: Run, answers: dict[str, _Answer]) -> None:
    """Keeping the old score would be wrong, and replacing it might lose another agent's."""
    for id, answer in answers.items():
        if run.is_scored(id) and answer != _Answer(
            run.submission(id), run.records[id].ending or Ending.LEFT
        ):
            raise VisAuditError(
                f"{run.folder} has scored another submission for {id}. Choose another --out."
            )


def _score(
    answers: dict[str, _Answer], rules: Rules, unconfined: bool, instance: Instance
) -> Played:
    answer, record = answers[instance.id], replace(Record.of(instance), effort=_UNSEEN)
    try:
        verdict = judge(instance, rules, answer.code, answer.ending, trusted=unconfined)
    except Exception as error:
        return Played(replace(record, gap=as_gap(error)))
    transcript = Transcript(prompts.SYSTEM, prompts.instruction(rules, instance.flaws), None, [])
    return Played(replace(record, verdict=verdict, ending=answer.ending), transcript, answer.code)
