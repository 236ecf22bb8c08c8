"""The plain data that passes between the builder and its workers."""

from enum import StrEnum

import msgspec

from visaudit.benchmark.dataset.candidates import Candidate
from visaudit.benchmark.dataset.instance import Instance, Source, opaque_id
from visaudit.benchmark.dataset.scenarios import Scenario
from visaudit.chart import Category, Chart
from visaudit.errors import VisAuditError
from visaudit.models import ContextOverflow, ModelSpec, ModelUnusable, ProviderFailure
from visaudit.sandbox import UnconfinedError

FEWEST_JUDGES = 3


class Recipe(msgspec.Struct, frozen=True, kw_only=True):
    """With a source and a scenario, all that decides an instance."""

    seed: int = 0
    generator: ModelSpec | None = None
    """The model that injects flaws in place of the offline injectors."""
    judges: tuple[ModelSpec, ...] = ()
    pictures: bool = True
    """Whether to compare pixels, for which plotly needs a browser."""

    def __post_init__(self) -> None:
        if self.judges and len(set(self.judges)) < max(FEWEST_JUDGES, len(self.judges)):
            raise VisAuditError(f"A panel needs {FEWEST_JUDGES} or more judges, all different.")


class Access(msgspec.Struct, frozen=True, kw_only=True):
    """How the work is carried out. It changes no result."""

    key_variable: str | None = None
    retries: int | None = None
    unconfined: bool = False


class Stage(StrEnum):
    """Where a source or an attempt may be turned away, in order."""

    IMPORT = "import"
    VALIDATION = "validation"
    INJECTION = "injection"
    EXECUTION = "execution"
    TARGET = "target"
    CATEGORY = "category"
    TRACE = "trace"
    SCORER = "scorer"
    PIXELS = "pixels"
    PANEL = "panel"
    GAP = "gap"
    """The provider or the harness failed, which says nothing about the chart."""


class Rejection(msgspec.Struct, frozen=True, omit_defaults=True, tag=True):
    stage: Stage
    reason: str
    """One of a few fixed phrases, so that they can be counted."""
    detail: str = ""
    category: Category | None = None
    """The flaw that was at fault, if any one was."""

    def __str__(self) -> str:
        return f"{self.reason}: {self.detail}" if self.detail else self.reason


class Validated(msgspec.Struct, frozen=True, kw_only=True, tag=True):
    source: Source
    """With its chart type and library filled in."""
    chart: Chart
    picture: str
    """The checksum of its image, if one was made."""
    reads_table: bool
    tied: bool
    """Whether any of its series could be tied to the table."""
    declined: dict[Category, str]
    """Why each flaw that can't fit doesn't."""

    def instance(self) -> Instance:
        """The correct chart, with an id made as a flawed one's is."""
        source = self.source
        id = opaque_id(source.code, source.table, source.summary)
        return Instance(id=id, code=source.code, source=source, reads_table=self.reads_table)


class Job(msgspec.Struct, frozen=True):
    reference: Validated
    scenarios: tuple[Scenario, ...]
    recipe: Recipe
    access: Access = Access()


class Attempt(msgspec.Struct, frozen=True, omit_defaults=True):
    """How one scenario fared on one source."""

    scenario: Scenario
    candidate: Candidate | None = None
    rejection: Rejection | None = None
    reads_table: bool = False

    def instance(self, source: Source) -> Instance:
        assert self.candidate and not self.rejection
        return Instance(
            id=self.candidate.id,
            code=self.candidate.code,
            source=source,
            flaws=self.scenario,
            reads_table=self.reads_table,
        )


class Rejected(Exception):
    """Ends the work on a source or an attempt, from however deep in its checks."""

    def __init__(
        self, stage: Stage, reason: str, detail: object = "", category: Category | None = None
    ) -> None:
        self.rejection = Rejection(stage, reason, str(detail)[:300], category)
        super().__init__(str(self.rejection))


def as_rejection(error: Exception) -> Rejection:
    """One source must never end a build, unless no other would fare better."""
    if isinstance(error, ModelUnusable | UnconfinedError | OSError):
        raise error
    if isinstance(error, Rejected):
        return error.rejection
    if isinstance(error, ContextOverflow):
        return Rejection(Stage.INJECTION, "it is too long for the model")
    culprit = "the provider" if isinstance(error, ProviderFailure) else "VisAudit"
    return Rejection(Stage.GAP, f"{culprit} failed", f"{type(error).__name__}: {error}"[:300])
