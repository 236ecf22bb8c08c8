"""candidates.jsonl: what the builder changed and decided, for `show` and `review`."""

from collections.abc import Iterable
from pathlib import Path

import msgspec

from visaudit.benchmark.dataset.store import BUNDLED, Dataset, read_rows
from visaudit.benchmark.formats import checksum, write_whole
from visaudit.chart import Category

FILE = "candidates.jsonl"


class Vote(msgspec.Struct, frozen=True):
    judge: str
    detectable: bool | None
    """None where no reply could be parsed."""
    kind: str = ""
    """`explicit` or `semantic`."""
    quote: str = ""


class Component(msgspec.Struct, frozen=True, omit_defaults=True):
    """One flaw of a candidate."""

    category: Category
    changes: tuple[str, ...]
    """What it did to the chart, in words."""
    evidence: str = ""
    """The words or cells that it contradicts."""
    votes: tuple[Vote, ...] = ()

    @property
    def upheld(self) -> bool:
        return 2 * sum(vote.detectable is True for vote in self.votes) > len(self.votes)


class Candidate(msgspec.Struct, frozen=True, omit_defaults=True):
    """A flawed script that ran, and so could be judged."""

    id: str
    source: str
    components: tuple[Component, ...]
    gate: bool
    code: str = ""
    """Stored only where it is not among the set's tasks."""

    @property
    def panel(self) -> bool | None:
        """None where no panel sat."""
        if not any(component.votes for component in self.components):
            return None
        return all(component.upheld for component in self.components)


def write_candidates(folder: Path, candidates: Iterable[Candidate]) -> str:
    """Returns the file's checksum."""
    content = msgspec.json.Encoder().encode_lines(sorted(candidates, key=lambda each: each.id))
    write_whole(folder / FILE, content)
    return checksum(content)


def load_candidates(folder: Path | None, dataset: Dataset) -> list[Candidate]:
    """Empty for a set that `visaudit build` didn't make."""
    expected = dataset.manifest.build.get("candidates_checksum")
    return read_rows((folder or BUNDLED) / FILE, Candidate, expected) if expected else []
