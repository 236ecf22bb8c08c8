"""The ten flaws, a file each: an injector, a prompt for a model, and an admission check."""

from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.chart import Category

FLAWS: dict[Category, Flaw] = {}

__all__ = ["FLAWS", "Admitted", "Flaw", "Refused", "Subject", "Verdict"]
