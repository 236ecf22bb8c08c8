"""How a set is made: import, validation, planning, composition, the gate and the panel."""

from visaudit.benchmark.dataset.building.builder import Built, build_dataset
from visaudit.benchmark.dataset.building.composition import compose
from visaudit.benchmark.dataset.building.fresh import NoInstance, make_instance
from visaudit.benchmark.dataset.building.importing import import_sources
from visaudit.benchmark.dataset.building.records import Access, Job, Recipe
from visaudit.benchmark.dataset.building.validation import validate

__all__ = [
    "Access",
    "Built",
    "Job",
    "NoInstance",
    "Recipe",
    "build_dataset",
    "compose",
    "import_sources",
    "make_instance",
    "validate",
]
