"""A data set on disk.

manifest.json    format, name, each file's checksum, and how the set was built
tasks.jsonl      for agents: each instance's id and script, and which evidence is its own
evidence.jsonl   for agents: each table and summary, once
keys.jsonl       for the evaluator: each instance's source and flaws
sources.jsonl    for the evaluator: each source's reference script, labels and credit
candidates.jsonl for the evaluator, from the builder: what each flaw changed, and the verdicts
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec.structs import asdict

from visaudit.benchmark.dataset.instance import Instance, Source, Split, opaque_id
from visaudit.benchmark.formats import checksum, read_header, write_header, write_whole
from visaudit.chart import Category
from visaudit.errors import VisAuditError

FORMAT = 1
BUNDLED = Path(__file__).parents[1] / "data"

T = TypeVar("T")


class Manifest(msgspec.Struct, frozen=True):
    format: int
    name: str
    checksums: dict[str, str]
    build: dict[str, Any] = {}
    """The builder's own account: its settings, checks and counts."""


@dataclass(frozen=True)
class Dataset:
    manifest: Manifest
    instances: tuple[Instance, ...]
    """In the order of their ids."""
    folder: Path | None = field(default=None, compare=False)
    """Where it lies, unless it is the bundled set."""

    @property
    def checksum(self) -> str:
        """Identifies the content, wherever it lies and whatever it is called."""
        return checksum(msgspec.json.encode(self.manifest.checksums, order="sorted"))

    def __getitem__(self, id: str) -> Instance:
        for instance in self.instances:
            if instance.id == id:
                return instance
        raise VisAuditError(f"The data set {self.manifest.name!r} has no instance {id!r}.")


class _Task(msgspec.Struct):
    id: str
    code: str
    evidence: str


class _Evidence(msgspec.Struct):
    id: str
    table: str
    summary: str


class _Key(msgspec.Struct):
    id: Annotated[str, msgspec.Meta(pattern=r"\A[\w-]{1,100}\Z")]  # Runs name files after it.
    source: str
    flaws: tuple[Category, ...]
    reads_table: bool


class _Source(msgspec.Struct):
    id: str
    code: str
    evidence: str
    chart_type: str
    library: str
    split: Split
    credit: str
    licence: str


def read_rows(file: Path, kind: type[T], expected_checksum: str | None) -> list[T]:
    content = file.read_bytes()
    if checksum(content) != expected_checksum:
        raise VisAuditError(f"{file} doesn't match its checksum in manifest.json.")
    try:
        return msgspec.json.Decoder(kind).decode_lines(content)
    except msgspec.DecodeError as error:
        raise VisAuditError(f"{file} has a bad record: {error}") from error


def load_dataset(folder: str | Path | None = None) -> Dataset:
    """Read a data set, the bundled one by default, and verify its checksums."""
    root = BUNDLED if folder is None else Path(folder)
    if not (root / "manifest.json").is_file():
        raise VisAuditError(f"{root} is not a data set: it has no manifest.json.")
    manifest = read_header(root / "manifest.json", Manifest, newest=FORMAT)

    def rows(name: str, kind: type[T]) -> list[T]:
        return read_rows(root / name, kind, manifest.checksums.get(name))

    evidence = {row.id: row for row in rows("evidence.jsonl", _Evidence)}
    sources = {}
    for row in rows("sources.jsonl", _Source):
        fields = asdict(row)
        own = evidence[fields.pop("evidence")]
        sources[row.id] = Source(**fields, table=own.table, summary=own.summary)
    code = {task.id: task.code for task in rows("tasks.jsonl", _Task)}
    instances = (
        Instance(
            id=key.id,
            code=code[key.id],
            source=sources[key.source],
            flaws=key.flaws,
            reads_table=key.reads_table,
        )
        for key in rows("keys.jsonl", _Key)
    )
    return Dataset(manifest, tuple(instances), None if folder is None else root.absolute())


def write_dataset(
    folder: str | Path,
    name: str,
    instances: Iterable[Instance],
    build: Mapping[str, Any] | None = None,
) -> Dataset:
    """The same instances, in any order, give the same bytes."""
    ordered = sorted(instances, key=lambda instance: instance.id)
    sources = sorted({instance.source for instance in ordered}, key=lambda source: source.id)
    for ids in ([instance.id for instance in ordered], [source.id for source in sources]):
        if repeated := [id for id, count in Counter(ids).items() if count > 1]:
            raise VisAuditError(f"The id {repeated[0]!r} is used twice.")

    evidence = {s.id: _Evidence(opaque_id(s.table, s.summary), s.table, s.summary) for s in sources}
    distinct = {row.id: row for row in evidence.values()}
    files: dict[str, list[Any]] = {
        "tasks.jsonl": [_Task(i.id, i.code, evidence[i.source.id].id) for i in ordered],
        "evidence.jsonl": [distinct[id] for id in sorted(distinct)],
        "keys.jsonl": [_Key(i.id, i.source.id, i.flaws, i.reads_table) for i in ordered],
        "sources.jsonl": [
            msgspec.convert(asdict(s) | {"evidence": evidence[s.id].id}, _Source) for s in sources
        ],
    }
    root = Path(folder)
    root.mkdir(parents=True, exist_ok=True)
    checksums = {}
    for file, rows in files.items():
        content = msgspec.json.Encoder().encode_lines(rows)
        write_whole(root / file, content)
        checksums[file] = checksum(content)
    manifest = Manifest(FORMAT, name, checksums, dict(build or {}))
    write_header(root / "manifest.json", manifest)
    return Dataset(manifest, tuple(ordered), root.absolute())
