"""The benchmark's instances, and the folders that hold them."""

from visaudit.benchmark.dataset.instance import Instance, Source, Split, opaque_id
from visaudit.benchmark.dataset.store import Dataset, Manifest, load_dataset, write_dataset

__all__ = [
    "Dataset",
    "Instance",
    "Manifest",
    "Source",
    "Split",
    "load_dataset",
    "opaque_id",
    "write_dataset",
]
