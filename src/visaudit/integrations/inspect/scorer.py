"""A sample's verdict, as a value for each of the report's rates."""

from functools import partial

from anyio.to_thread import run_sync
from inspect_ai.scorer import Score, Scorer, Target
from inspect_ai.solver import TaskState
from msgspec import to_builtins
from msgspec.structs import replace

from visaudit.benchmark.dataset import Dataset
from visaudit.benchmark.episode import Ending, Rules, Track, judge
from visaudit.benchmark.report.metrics import METRICS
from visaudit.benchmark.runs import Record
from visaudit.errors import VisAuditError
from visaudit.integrations.inspect.solver import ENDING, SUBMISSION


def episode_scorer(dataset: Dataset, rules: Rules, unconfined: bool) -> Scorer:
    async def score(state: TaskState, target: Target) -> Score:
        if ENDING not in state.store:
            raise VisAuditError("No episode was played: this task needs its own solver.")
        instance, code = dataset[str(state.sample_id)], state.store.get(SUBMISSION)
        ending = Ending(state.store.get(ENDING))
        verdict = await run_sync(partial(judge, instance, rules, code, ending, trusted=unconfined))
        record = replace(Record.of(instance), verdict=verdict, ending=ending)
        # Inspect leaves a None out of its rate's denominator, as the report does.
        values = {name: metric(record) for name, metric in METRICS.items()}
        if rules.track is not Track.C:  # It has only flawed charts.
            values = {name: value for name, value in values.items() if value is not None}
        return Score(
            value={name: None if value is None else float(value) for name, value in values.items()},
            answer=code,
            explanation=verdict.score.explain(),
            metadata={"ending": str(ending), "verdict": to_builtins(verdict)},
        )

    return score
