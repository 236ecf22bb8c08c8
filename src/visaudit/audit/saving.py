"""Write a repair over its script: whole or not at all, in the file's encoding and line ends."""

import difflib
import io
import os
import re
import shutil
import tempfile
import tokenize
from collections import Counter
from pathlib import Path

from visaudit.audit.results import Repair
from visaudit.errors import VisAuditError

_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def write_repair(repair: Repair, path: Path) -> None:
    target = path.resolve()  # A link stays a link.
    if not os.access(target, os.W_OK):
        raise VisAuditError(f"{path} is read-only, so it was left as it is.")
    content = target.read_bytes()
    encoding, _ = tokenize.detect_encoding(io.BytesIO(content).readline)
    saved = _LINE.findall(content.decode(encoding))
    before = _LINE.findall(repair.original)
    if [line.rstrip("\r\n") for line in saved] != [line.rstrip("\n") for line in before]:
        raise VisAuditError(f"{path} changed while it was being repaired, so it was left as it is.")
    text = _with_line_ends(saved, before, _LINE.findall(repair.code))
    # Only a string can bring a character that the encoding lacks, and there an escape serves.
    _replace(target, text.encode(encoding, errors="backslashreplace"))


def _with_line_ends(saved: list[str], before: list[str], after: list[str]) -> str:
    """Untouched lines stay as they were saved, and new ones end as most do."""
    ends = Counter(end for line in saved if (end := line[len(line.rstrip("\r\n")) :]))
    usual = max(ends, key=ends.__getitem__, default="\n")
    blocks = difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return "".join(
        "".join(saved[a:b]) if change == "equal" else "".join(after[c:d]).replace("\n", usual)
        for change, a, b, c, d in blocks
    )


def _replace(target: Path, content: bytes) -> None:
    descriptor, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(descriptor)
        shutil.copymode(target, name)
        Path(name).replace(target)
    finally:
        Path(name).unlink(missing_ok=True)
