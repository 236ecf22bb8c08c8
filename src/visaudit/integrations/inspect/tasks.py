"""Inspect imports this at every start, so the benchmark itself loads only with a task."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import Scorer, mean, scorer, stderr

if TYPE_CHECKING:
    from visaudit.benchmark.dataset import Instance

Names = str | int | Iterable[str | int]
_HEADLINE = "recovered_and_preserved"


def _task_of(track: str) -> Callable[..., Task]:
    def make(
        evidence: str = "code+table+summary",
        max_turns: int | None = None,
        dataset: str | None = None,
        category: Names = (),
        flaws: Names = (),
        chart_type: Names = (),
        library: Names = (),
        split: Names = (),
        unconfined: bool = False,
    ) -> Task:
        from msgspec import to_builtins

        from visaudit.benchmark import scoring
        from visaudit.benchmark.dataset import load_dataset
        from visaudit.benchmark.episode import Condition, Rules, Track, prompts
        from visaudit.benchmark.runs import Selection
        from visaudit.benchmark.runs.entrants import check_machine
        from visaudit.benchmark.runs.runner import MOST_GAPS_IN_A_ROW
        from visaudit.benchmark.runs.settings import Provenance
        from visaudit.integrations.inspect.solver import episode_solver
        from visaudit.sandbox import warm_up

        # Inspect reads `-T evidence=code,table` as a list.
        condition = Condition("+".join(_names(evidence)))
        rules, loaded = Rules(Track(track), condition, max_turns), load_dataset(dataset)
        selection = Selection(
            category=_names(category),
            flaws=_names(flaws),
            chart_type=_names(chart_type),
            library=_names(library),
            split=_names(split),
        )
        instances = selection.choose(loaded, rules)
        check_machine(instances, unconfined)
        warm_up(instances[0].code)
        samples = [_sample(each, prompts.instruction(rules, each.flaws)) for each in instances]
        return Task(
            dataset=MemoryDataset(samples, name=loaded.manifest.name),
            solver=episode_solver(loaded, rules, unconfined),
            scorer=verdict(track, str(condition), dataset, unconfined),
            fail_on_error=float(MOST_GAPS_IN_A_ROW),
            headline_metric=f"verdict.{_HEADLINE}",
            version=scoring.VERSION,
            metadata=to_builtins(Provenance.now(loaded)),
        )

    make.__name__ = make.__qualname__ = f"track_{track.lower()}"
    return task(make)


track_a, track_b, track_c = map(_task_of, "ABC")


# Inspect looks for the headline before any sample has a score, when "*" stands for nothing.
@scorer(metrics={name: [mean(), stderr(cluster="source")] for name in (_HEADLINE, "*")})
def verdict(track: str, evidence: str, dataset: str | None, unconfined: bool) -> Scorer:
    """Its arguments are plain, so that `inspect score` can make it again from a log."""
    from visaudit.benchmark.dataset import load_dataset
    from visaudit.benchmark.episode import Condition, Rules, Track
    from visaudit.integrations.inspect.scorer import episode_scorer

    rules = Rules(Track(track), Condition(evidence))
    return episode_scorer(load_dataset(dataset), rules, unconfined)


def _names(given: Names) -> tuple[str, ...]:
    return tuple(map(str, [given] if isinstance(given, str | int) else given))


def _sample(instance: "Instance", instruction: str) -> Sample:
    source = instance.source
    labels = {"source": source.id, "chart_type": source.chart_type, "library": source.library}
    return Sample(
        instruction, id=instance.id, metadata=labels | {"flaws": list(map(str, instance.flaws))}
    )
