"""Which runs a sweep is made of, and the folder of each. Planning writes nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from visaudit.benchmark.agents import find_agent
from visaudit.benchmark.dataset import Dataset, Instance, load_dataset
from visaudit.benchmark.episode import Condition
from visaudit.benchmark.experiments.sweep_file import SweepFile
from visaudit.benchmark.runs import Header, Run, Settings
from visaudit.benchmark.runs.finding import run_folders
from visaudit.benchmark.runs.settings import Provenance
from visaudit.benchmark.runs.store import rescore_command
from visaudit.errors import VisAuditError


@dataclass(frozen=True)
class Job:
    settings: Settings
    key_variable: str | None
    folder: Path
    instances: list[Instance]
    earlier: Run | None
    """The run as an earlier start left it."""

    @property
    def pending(self) -> list[Instance]:
        return [i for i in self.instances if not (self.earlier and self.earlier.is_scored(i.id))]

    @property
    def spent(self) -> float:
        return (self.earlier.usage().cost or 0.0) if self.earlier else 0.0


@dataclass(frozen=True)
class Plan:
    folder: Path
    dataset: Dataset
    jobs: list[Job]


def load_plan(file: str | Path, out: str | Path | None = None) -> Plan:
    """Whatever is wrong with the file, or with the runs already in `out`, is refused here."""
    file = Path(file)
    sweep = SweepFile.read(file)
    dataset = load_dataset(sweep.dataset and file.parent / Path(sweep.dataset).expanduser())
    folder = Path(out or Path("runs", file.stem))
    wanted = dict(run for grid in sweep.grids() for run in grid.runs())
    found = {path: Run(path) for path in run_folders(folder)}
    if folder in found:
        raise VisAuditError(f"{folder} is a single run. Choose another --out for the sweep.")
    homes = {run.header.settings: path for path, run in found.items()}
    taken = {homes[settings] for settings in wanted if settings in homes}
    _require_todays_scorer([found[home] for home in sorted(taken)], dataset)
    jobs = []
    for settings, key_variable in wanted.items():
        instances = settings.selection.choose(dataset, settings.rules)
        if settings.agent is not None:
            find_agent(settings.agent, instances, settings.rules.condition)
        home = homes.get(settings) or next(p for p in _folders(folder, settings) if p not in taken)
        taken.add(home)
        # An edited file meets its old runs here, so that nothing is bought twice by accident.
        earlier = found.get(home)
        if earlier and not earlier.resumes(Header.new(settings, dataset, len(instances)), dataset):
            earlier = None
        jobs.append(Job(settings, key_variable, home, instances, earlier))
    return Plan(folder, dataset, jobs)


def _require_todays_scorer(runs: list[Run], dataset: Dataset) -> None:
    """Of all at once, so that one command mends them."""
    today = Provenance.now(dataset).scoring
    if old := [run for run in runs if run.completed and run.header.provenance.scoring != today]:
        raise VisAuditError(
            "This sweep was begun with another scorer, or other plotting libraries. "
            f"To resume it, first run: {rescore_command(old, dataset)}"
        )


def _folders(parent: Path, settings: Settings) -> Iterator[Path]:
    rules = settings.rules
    parts = [settings.slug, rules.track]
    parts += [rules.condition] * (rules.condition is not Condition.FULL)
    parts += [f"turns{rules.max_turns}"] * bool(rules.max_turns)
    parts += [f"repeat{settings.repeat}"] * (settings.repeat > 1)
    yield (first := parent / "-".join(parts))
    for number in count(2):
        yield first.with_name(f"{first.name}-{number}")
