"""Write each episode's prompts and workspace as a folder."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from visaudit.benchmark.dataset import Dataset, Instance, load_dataset
from visaudit.benchmark.episode import Rules, picture, prompts, prompts_checksum
from visaudit.benchmark.episode.rules import PICTURE
from visaudit.benchmark.formats import write_header
from visaudit.benchmark.machine import side_by_side
from visaudit.benchmark.runs import Selection
from visaudit.benchmark.runs.entrants import check_machine
from visaudit.errors import VisAuditError
from visaudit.integrations.folders.manifest import FINISHED, MANIFEST, TASK, Export

_OWN_TOOLS = (
    "Use your own tools in place of those named here. To call finish, create an empty file named "
    f"{FINISHED} in this folder, whether or not you changed anything."
)


def export_tasks(
    out: str | Path,
    rules: Rules = Rules(),  # noqa: B008
    selection: Selection = Selection(),  # noqa: B008
    *,
    dataset: Dataset | None = None,
    unconfined: bool = False,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Export:
    """The folder appears whole or not at all."""
    folder, dataset = Path(out).resolve(), dataset or load_dataset()
    if folder.exists() and any(folder.iterdir()):
        raise VisAuditError(f"{out} holds other files. Choose a new or empty --out.")
    instances = sorted(selection.choose(dataset, rules), key=lambda instance: instance.id)
    check_machine(instances, unconfined)
    export = Export(
        rules=rules,
        dataset=dataset.checksum,
        prompts=prompts_checksum(),
        tasks=tuple(instance.id for instance in instances),
    )
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=f".{folder.name}-", dir=folder.parent) as draft:
        progress(0, len(instances))
        with side_by_side(partial(_write_task, Path(draft), rules, unconfined), instances) as tasks:
            for done, _ in enumerate(tasks, 1):
                progress(done, len(instances))
        folder.mkdir(exist_ok=True)  # Filled, not replaced: the user may be standing in it.
        for id in export.tasks:
            Path(draft, id).rename(folder / id)
    write_header(folder / MANIFEST, export)
    return export


def _write_task(parent: Path, rules: Rules, unconfined: bool, instance: Instance) -> None:
    task = "\n\n".join([prompts.SYSTEM, _OWN_TOOLS, prompts.instruction(rules, instance.flaws)])
    files = rules.files(instance) | {
        PICTURE: picture(instance.code, instance, trusted=unconfined),
        TASK: f"{task}\n".encode(),
    }
    (folder := parent / instance.id).mkdir()
    for name, content in files.items():
        (folder / name).write_bytes(content)
