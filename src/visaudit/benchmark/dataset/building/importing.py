"""Sources from folders, TOML files, and JSONL or Parquet records."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from visaudit.benchmark.dataset.building.journal import JOURNAL
from visaudit.benchmark.dataset.building.records import Rejected, Rejection, Stage
from visaudit.benchmark.dataset.instance import SCRIPT, SUMMARY, TABLE, Source, Split, opaque_id
from visaudit.decoding import decode_script, decode_text
from visaudit.errors import VisAuditError
from visaudit.evidence.summary.reading import read_summary, within_limit

MAX_BYTES = 4 << 20
TEST_SHARE = 0.2

# ChartNet's scripts start with a comment that names the chart type.
_VARIATION = re.compile(r"\A\s*# ?Variation:.*\n+")
# A set stores scripts as UTF-8, whatever they were saved in.
_OTHER_CODING = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*+)(?!(?i:utf-?8))[-\w.]+")

Entry = tuple[str, Callable[[], Any]]
"""A name, and how to load its fields."""


class _Record(msgspec.Struct):
    code: str
    summary: str
    table: str | None = None
    csv: str | None = None
    id: str | int | None = None
    chart_type: str | None = None
    library: str | None = None
    split: str | None = None
    credit: str | None = None
    licence: str | None = None


def import_sources(
    paths: Iterable[str | Path], limit: int | None = None
) -> tuple[list[Source], dict[str, Rejection]]:
    """The sources under these paths, and by name the entries that aren't any."""
    entries = (entry for path in map(Path, paths) for entry in _entries(path))
    sources: dict[str, Source] = {}
    contents: dict[str, str] = {}
    skipped: dict[str, Rejection] = {}
    for name, load in islice(entries, limit):
        try:
            source = _source(name, load)
            content = opaque_id(source.code, source.table, source.summary)
            if content in contents:
                raise Rejected(Stage.IMPORT, "it repeats another source", contents[content])
        except Rejected as rejected:
            skipped[f"{name} ({len(skipped)})" if name in skipped else name] = rejected.rejection
            continue
        id = f"{source.id}-{content}" if source.id in sources else source.id
        sources[id], contents[content] = replace(source, id=id), id
    return [sources[id] for id in sorted(sources)], skipped


def _source(name: str, load: Callable[[], Any]) -> Source:
    try:
        record = msgspec.convert(load(), _Record)
        within_limit(record.summary, name)
    except FileNotFoundError as error:
        raise Rejected(Stage.IMPORT, "a file is missing", Path(error.filename).name) from None
    except (OSError, ValueError, VisAuditError, msgspec.DecodeError) as error:
        raise Rejected(Stage.IMPORT, "it can't be read", error) from None
    texts = {
        "code": _OTHER_CODING.sub(r"\1utf-8", _VARIATION.sub("", _tidy(record.code))),
        "table": _tidy(record.table or record.csv or ""),
        "summary": _tidy(record.summary),
    }
    for part, text in texts.items():
        if not text.strip():
            raise Rejected(Stage.IMPORT, f"its {part} is missing or empty")
        _check_size(len(text))
    # By table, so that two charts of the same numbers never fall on both sides.
    held_out = int(opaque_id(texts["table"]), 16) % 100 < 100 * TEST_SHARE
    given = Split(record.split) if record.split in tuple(Split) else None
    return Source(
        id=name if record.id is None else str(record.id),
        **texts,
        chart_type=re.sub(r"_(chart|plot)$", "", _slug(record.chart_type)),
        library=_slug(record.library),
        split=given or (Split.TEST if held_out else Split.TRAIN),
        credit=record.credit or "",
        licence=record.licence or "",
    )


def _tidy(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")).strip("\n") + "\n"


def _slug(label: str | None) -> str:
    return "_".join(re.findall(r"\w+", (label or "").lower()))


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Rejected(Stage.IMPORT, f"it is over {MAX_BYTES >> 20} MiB")


def _entries(path: Path) -> Iterator[Entry]:
    if not path.exists():
        raise VisAuditError(f"{path} doesn't exist.")
    if path.is_file() and path.suffix.lower() not in (".toml", ".jsonl", ".parquet"):
        raise VisAuditError(
            f"{path} holds no sources: give folders with {SCRIPT}, {TABLE} and {SUMMARY}, "
            "or .toml, .jsonl or .parquet files."
        )
    return _walk(path, path.resolve().name, top=True)


def _walk(
    path: Path, name: str, above: tuple[Path, ...] = (), top: bool = False
) -> Iterator[Entry]:
    if not path.is_dir():
        stem = name.rpartition(".")[0]
        match path.suffix.lower():
            case ".toml":
                yield stem, partial(_read_toml, path)
            case ".jsonl":
                yield from _jsonl(path, stem)
            case ".parquet":
                yield from _parquet(path, stem)
        return
    names = {child.name for child in path.iterdir() if not child.name.startswith(".")}
    is_set = (path / JOURNAL).exists() or {"manifest.json", "tasks.jsonl"} <= names
    if SCRIPT in names or {TABLE, SUMMARY} <= names:
        yield name, partial(_read_folder, path)
    elif not is_set and (real := path.resolve()) not in above:
        for child in sorted(names):
            yield from _walk(path / child, child if top else f"{name}/{child}", (*above, real))


def _read_folder(folder: Path) -> dict[str, str]:
    for name in (SCRIPT, TABLE, SUMMARY):
        _check_size((folder / name).stat().st_size)
    code, saved = decode_script((folder / SCRIPT).read_bytes()), (folder / TABLE).read_bytes()
    table = decode_text(saved)
    # A set stores text as UTF-8, which a script that names another encoding would misread.
    if TABLE in code and _tidy(saved.decode(errors="replace")) != _tidy(table):
        raise Rejected(Stage.IMPORT, f"its script reads a {TABLE} that isn't UTF-8")
    return {"code": code, "table": table, "summary": read_summary(folder / SUMMARY)}


def _read_toml(file: Path) -> dict[str, Any]:
    _check_size(file.stat().st_size)
    return tomllib.loads(decode_text(file.read_bytes()))


def _jsonl(file: Path, stem: str) -> Iterator[Entry]:
    with file.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                yield f"{stem}:{number}", partial(_read_json, line)


def _read_json(line: bytes) -> Any:
    return msgspec.json.decode(decode_text(line))


def _parquet(file: Path, stem: str) -> Iterator[Entry]:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise VisAuditError(f"{file} needs pyarrow: install VisAudit's parquet extra.") from None
    try:
        with parquet.ParquetFile(file) as table:
            wanted = [
                name for name in table.schema_arrow.names if name in _Record.__struct_fields__
            ]
            batches = table.iter_batches(256, columns=wanted)  # Any images stay on the disk.
            for number, row in enumerate((row for b in batches for row in b.to_pylist()), 1):
                yield f"{stem}:{number}", partial(dict, row)
    except ArrowException as error:
        raise VisAuditError(f"{file} can't be read as Parquet: {error}") from None
