"""One number for a verdict, for training. It is ours: the paper has none."""

from visaudit.benchmark.episode import Verdict

PARTIAL = 0.5
DAMAGING = 0.25


def reward(verdict: Verdict) -> float:
    """1 for a whole, clean repair or a correct chart left alone, and under a half for all else.

    Preservation earns nothing by itself, or doing nothing would; it only scales recovery.
    """
    score = verdict.score
    if verdict.recognised is not None:
        return float(verdict.recognised)
    if score.recovered and score.preserved:
        return 1.0
    return (score.recovery or 0.0) * (PARTIAL if score.preserved else DAMAGING * score.preservation)
