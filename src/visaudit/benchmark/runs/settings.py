"""What a run is: the settings that shape its results, and what it was made with."""

import platform
import re
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec

import visaudit
from visaudit.benchmark import scoring
from visaudit.benchmark.dataset import Dataset
from visaudit.benchmark.episode import Rules, prompts_checksum, tools_checksum
from visaudit.benchmark.formats import checksum
from visaudit.benchmark.runs.selection import Selection
from visaudit.errors import VisAuditError
from visaudit.models import ModelSpec

FORMAT = 1
_DRAWING_LIBRARIES = ("matplotlib", "seaborn", "pandas", "numpy", "plotly")
_CLIENT_LIBRARIES = ("pydantic-ai-slim", "genai-prices")
_SCORER_FOLDERS = ("benchmark/scoring", "chart", "evidence", "readers")


class Settings(msgspec.Struct, frozen=True, kw_only=True):
    agent: str | None = None
    model: ModelSpec | None = None
    rules: Rules = Rules()
    selection: Selection = Selection()
    repeat: int = 1
    """A report pools the runs in one folder that differ only in this, and the seed it shifts."""

    def __post_init__(self) -> None:
        if (self.agent is None) == (self.model is None):
            raise VisAuditError("Give either --agent (such as oracle) or --model (provider:name).")

    @property
    def name(self) -> str:
        return self.model.name if self.model else str(self.agent)

    @property
    def slug(self) -> str:
        """The name, fit for a folder."""
        return re.sub(r"[^\w.]+", "-", self.name).strip("-.")[:60]


class Provenance(msgspec.Struct, frozen=True):
    """Checksums and versions. Results that differ in any of them don't belong in one run."""

    dataset: str
    prompts: str
    tools: str
    scorer: str
    libraries: dict[str, str]

    @classmethod
    def now(cls, dataset: Dataset) -> "Provenance":
        libraries = {name: version(name) for name in _DRAWING_LIBRARIES}
        scorer = str(scoring.VERSION)
        return cls(dataset.checksum, prompts_checksum(), tools_checksum(), scorer, libraries)

    @property
    def scoring(self) -> tuple[str, dict[str, str]]:
        """All that a rescoring brings up to date."""
        return self.scorer, self.libraries


class Header(msgspec.Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    settings: Settings
    provenance: Provenance
    planned: int
    """How many episodes the run has when it is complete."""
    notes: dict[str, str]
    """For the record only: a run may resume where these differ."""

    @classmethod
    def new(cls, settings: Settings, dataset: Dataset, planned: int) -> "Header":
        notes = {
            "dataset_name": dataset.manifest.name,
            "scorer_checksum": _scorer_checksum(),
            "python": platform.python_version(),
            **{name: version(name) for name in ("visaudit", *_CLIENT_LIBRARIES)},
        }
        provenance = Provenance.now(dataset)
        return cls(settings=settings, provenance=provenance, planned=planned, notes=notes)

    def differences(self, other: "Header") -> list[str]:
        old, new = (
            msgspec.to_builtins(h.settings) | msgspec.to_builtins(h.provenance)
            for h in (self, other)
        )
        return list(_differences("", old, new))

    def default_folder(self) -> Path:
        """The same command finds the same folder again, and so resumes."""
        tag = checksum(msgspec.json.encode([self.settings, self.provenance.dataset]))[:6]
        return Path("runs", f"{self.settings.slug}-{self.settings.rules.track}-{tag}")


def _differences(name: str, old: Any, new: Any) -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _differences(key, old.get(key), new.get(key))
    elif old != new:
        yield f"{name} was {old!s:.70}, now {new!s:.70}"


def _scorer_checksum() -> str:
    package = Path(visaudit.__file__).parent
    files = sorted(file for name in _SCORER_FOLDERS for file in (package / name).rglob("*.py"))
    return checksum(b"".join(file.read_bytes() for file in files))
