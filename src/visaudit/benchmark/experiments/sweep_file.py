"""A sweep's TOML file, and the settings of each run that it asks for."""

import sys
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from visaudit.benchmark.episode import Condition, Rules, Track
from visaudit.benchmark.runs import Selection, Settings
from visaudit.decoding import DecodingError, decode_text
from visaudit.errors import VisAuditError
from visaudit.models import ModelSpec, Prices

Count = Annotated[int, Meta(ge=1)]
Dollars = Annotated[float, Meta(ge=0, le=sys.float_info.max)]
Names = str | list[str]
Turns = Count | Literal["none"]


class Model(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    base_url: str | None = None
    api_key_env: str | None = None
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    seed: int | None = None
    max_tokens: Count | None = None
    prices: tuple[Dollars, Dollars] | None = None

    def spec(self, repeat: int) -> ModelSpec:
        seed = None if self.seed is None else self.seed + repeat - 1  # Or repeats would be copies.
        prices = Prices(*self.prices) if self.prices else None
        name = self.name.strip()
        return ModelSpec(name, self.base_url, self.temperature, seed, self.max_tokens, prices)


class Grid(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """Every combination of these. What a `[[grid]]` leaves out, it takes from the file's top."""

    agents: Names | None = None
    models: str | list[str | Model] | None = None
    tracks: Names | None = None
    evidence: Names | None = None
    max_turns: Turns | list[Turns] | None = None
    repeats: Annotated[int, Meta(ge=1, le=100)] | None = None
    limit: Count | None = None
    id: Names | None = None
    category: Names | None = None
    flaws: int | list[int] | None = None
    chart_type: Names | None = None
    library: Names | None = None
    split: Names | None = None

    def runs(self) -> Iterator[tuple[Settings, str | None]]:
        """Each with the variable that holds its key. Every first repeat precedes any second."""
        models = [Model(each) if isinstance(each, str) else each for each in _listed(self.models)]
        if not (entrants := [*_listed(self.agents), *models]):
            raise VisAuditError('Name some agents or models, as in agents = ["noop"].')
        for name in ("tracks", "evidence", "max_turns"):
            if getattr(self, name) == []:
                raise VisAuditError(f"{name} is empty. Leave it out for its default.")
        filters: dict[str, Any] = {
            name: tuple(sorted({str(value) for value in _listed(getattr(self, name))}))
            for name in Selection.__struct_fields__
            if name != "limit"
        }
        selection = Selection(**filters, limit=self.limit)
        for repeat, entrant, track, evidence, turns in product(
            range(1, (self.repeats or 1) + 1),
            entrants,
            _listed(self.tracks) or [Track.C],
            _listed(self.evidence) or [Condition.FULL],
            _listed(self.max_turns) or ["none"],
        ):
            rules = Rules(Track(track), Condition(evidence), None if turns == "none" else turns)
            common: dict[str, Any] = {"rules": rules, "selection": selection, "repeat": repeat}
            if isinstance(entrant, Model):
                yield Settings(model=entrant.spec(repeat), **common), entrant.api_key_env
            else:
                yield Settings(agent=entrant, **common), None


class SweepFile(Grid, frozen=True, kw_only=True):
    dataset: str | None = None
    grid: list[Grid] = []

    @classmethod
    def read(cls, path: Path) -> "SweepFile":
        try:
            return msgspec.convert(tomllib.loads(decode_text(path.read_bytes())), cls)
        except (tomllib.TOMLDecodeError, DecodingError, msgspec.ValidationError) as error:
            raise VisAuditError(f"{path} is not a valid sweep: {error}") from None

    def grids(self) -> list[Grid]:
        top = {name: getattr(self, name) for name in Grid.__struct_fields__}
        return [
            Grid(**top | {name: value for name, value in asdict(grid).items() if value is not None})
            for grid in self.grid or [Grid()]
        ]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
