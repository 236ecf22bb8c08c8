"""Score a repair against the reference and the flawed chart."""

from visaudit.benchmark.scoring.attribution import explains
from visaudit.benchmark.scoring.grading import score_charts
from visaudit.benchmark.scoring.result import Problem, Score
from visaudit.benchmark.scoring.scripts import score, score_code
from visaudit.benchmark.scoring.task import footprint

VERSION = 2
"""Raised whenever a verdict can change, so that runs scored differently are never mixed."""

__all__ = [
    "VERSION",
    "Problem",
    "Score",
    "explains",
    "footprint",
    "score",
    "score_charts",
    "score_code",
]
