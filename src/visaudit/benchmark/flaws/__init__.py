"""The ten flaws, a file each: an injector, a prompt for a model, and an admission check."""

from importlib import import_module

from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.chart import Category

FLAWS: dict[Category, Flaw] = {
    category: import_module(f"{__name__}.{category}").FLAW for category in Category
}

__all__ = ["FLAWS", "Admitted", "Flaw", "Refused", "Subject", "Verdict"]
