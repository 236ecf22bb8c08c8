"""What a plan has left to do, and roughly what that will cost. No model is asked."""

from dataclasses import dataclass
from statistics import fmean

import msgspec

from visaudit.benchmark.episode import TOOLS, prompts
from visaudit.benchmark.experiments.plan import Job, Plan
from visaudit.models import ModelSpec

# A guess at an episode, until the sweep has played enough to measure.
TURNS, REPLY_TOKENS, PICTURE_TOKENS, BYTES_A_TOKEN = 6, 500, 1000, 3.5
ENOUGH_EPISODES = 10


@dataclass(frozen=True)
class Forecast:
    job: Job
    episodes: int
    """Those still to play."""
    cost: float | None
    """US dollars, or None without prices."""
    basis: str


def forecast(plan: Plan) -> list[Forecast]:
    return [_forecast(job, plan) for job in plan.jobs]


def _forecast(job: Job, plan: Plan) -> Forecast:
    left = len(job.pending)
    if not (spec := job.settings.model):
        return Forecast(job, left, None, "no model")
    if len(costs := _costs_so_far(job, plan)) >= ENOUGH_EPISODES:
        return Forecast(job, left, left * fmean(costs), f"{len(costs):,} played")
    if (each := _guess(job, spec)) is None:
        return Forecast(job, left, None, "no prices")
    return Forecast(job, left, left * each, "a guess")


def _costs_so_far(job: Job, plan: Plan) -> list[float]:
    """Of this model with this evidence and budget, on any track and in any repeat."""

    def kind(job: Job) -> object:
        model, rules = job.settings.model, job.settings.rules
        return model and msgspec.structs.replace(model, seed=None), rules.condition, rules.max_turns

    runs = [other.earlier for other in plan.jobs if other.earlier and kind(other) == kind(job)]
    costs = (record.effort.usage.cost for run in runs for record in run.scored)
    return [cost for cost in costs if cost is not None]


def _guess(job: Job, spec: ModelSpec) -> float | None:
    """It reads its files after the first turn and views a picture before the last. No caching."""
    from pydantic_ai.usage import RequestUsage  # These take a second to load.

    from visaudit.models.providers import locate

    rules, endpoint = job.settings.rules, locate(spec)
    words = msgspec.json.encode([prompts.SYSTEM, prompts.instruction(rules, ()), TOOLS])
    files = fmean(sum(map(len, rules.files(instance).values())) for instance in job.instances)
    reply = min(REPLY_TOKENS, spec.max_tokens or REPLY_TOKENS)
    costs = []
    for turn in range(min(TURNS, rules.max_turns or TURNS)):
        text = len(words) + files * (turn > 0)
        pictures = 1 + (turn == TURNS - 1)
        sent = round(text / BYTES_A_TOKEN) + pictures * PICTURE_TOKENS + turn * reply
        if (cost := endpoint.cost(RequestUsage(input_tokens=sent, output_tokens=reply))) is None:
            return None
        costs.append(cost)
    return sum(costs)
