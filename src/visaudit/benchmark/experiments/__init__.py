"""Work on whole runs: a grid of them from one file, its likely cost, and scoring one again."""

from visaudit.benchmark.experiments.plan import Job, Plan, load_plan
from visaudit.benchmark.experiments.rescoring import Rescored, rescore
from visaudit.benchmark.experiments.sweep import run_sweep

__all__ = ["Job", "Plan", "Rescored", "load_plan", "rescore", "run_sweep"]
