"""From a submission to its verdict, wherever the submission was made."""

import msgspec

from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.episode.rules import Rules, Track
from visaudit.benchmark.episode.transcript import Ending
from visaudit.benchmark.scoring import Score, score_code


class Verdict(msgspec.Struct, frozen=True):
    score: Score
    recognised: bool | None
    """Whether the agent finished with a correct chart's code unchanged. None on a flawed chart."""


def judge(
    instance: Instance,
    rules: Rules,
    submission: str | None,
    ending: Ending,
    *,
    trusted: bool = False,
) -> Verdict:
    """`submission` is None where the agent left no chart.py."""
    condition = rules.condition
    table_given = condition.table
    if submission is None and not condition.code and rules.track is Track.C:
        submission = instance.code  # Left unchanged, it keeps whatever it was drawn from.
        table_given |= instance.reads_table
    score = score_code(
        submission,
        reference=instance.source.code,
        initial=instance.code,
        table=instance.source.table,
        summary=instance.source.summary,
        flaws=instance.flaws,
        code_given=condition.code,
        table_given=table_given,
        summary_given=condition.summary,
        trusted=trusted,
    )
    if instance.flaws:
        return Verdict(score, None)
    unchanged = submission is not None and _lines(submission) == _lines(instance.code)
    return Verdict(score, unchanged and ending is Ending.FINISHED)


def _lines(code: str) -> list[str]:
    return code.rstrip("\r\n").splitlines()
