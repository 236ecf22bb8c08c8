"""The report's pictures. Each script is drawn once, for all episodes, runs and later reports."""

import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

import msgspec
import platformdirs

from visaudit.benchmark.formats import checksum
from visaudit.benchmark.machine import LIBRARIES, side_by_side
from visaudit.errors import VisAuditError
from visaudit.sandbox import Depth, Script, run

MAX_CACHE_BYTES = 500_000_000


def cache_folder() -> Path:
    """Other libraries draw other pictures."""
    versions = checksum(" ".join(map(version, ("visaudit", *LIBRARIES))).encode())[:12]
    return platformdirs.user_cache_path("visaudit") / "pictures" / versions


def _trim(caches: Path) -> None:
    """Keep the pictures that were used last, whatever libraries drew them."""
    with suppress(OSError):  # Another report is trimming it too.
        files = {file: file.stat() for file in caches.glob("*/*")}
        size = 0
        for file in sorted(files, key=lambda file: -files[file].st_mtime):
            if (size := size + files[file].st_size) > MAX_CACHE_BYTES:
                file.unlink()


class Gallery:
    """It names a picture at once, and draws it in `finish`."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder, self._cache = folder, cache_folder()
        self._wanted: dict[str, Script] = {}

    def keep(self, image: bytes, name: str | None = None) -> str:
        """For a picture that a transcript already holds."""
        name = name or _name(image)
        if not (file := self._folder / name).exists():
            file.write_bytes(image)
        return name

    def order(self, script: Script) -> str:
        name = _name(msgspec.json.encode([script.code, script.files], order="sorted"))
        self._wanted.setdefault(name, script)
        return name

    def finish(self, draw: bool, progress: Callable[[str, int, int], None]) -> list[str]:
        """Gives the commonest reasons why pictures are missing."""
        for name in self._wanted:
            if image := self._cached(name):
                (self._folder / name).write_bytes(image)
        missing = [name for name in self._wanted if not (self._folder / name).exists()]
        if not (draw and missing):
            return []
        failures: Counter[str] = Counter()
        progress("Drawing pictures", 0, len(missing))
        with side_by_side(self._draw, missing) as results:
            for done, failure in enumerate(results, 1):
                failures.update(filter(None, [failure]))
                progress("Drawing pictures", done, len(missing))
        _trim(self._cache.parent)
        return [f"{n:,} not drawn: {reason[:300]}" for reason, n in failures.most_common(3)]

    def _cached(self, name: str) -> bytes | None:
        image = None
        with suppress(OSError):
            image = (self._cache / name).read_bytes()
            (self._cache / name).touch()
        return image

    def _draw(self, name: str) -> str | None:
        try:
            outcome = run(self._wanted[name], Depth.IMAGE)
        except VisAuditError as error:  # No browser, or no confinement: the others can be drawn.
            return str(error)
        if outcome.image is None:
            return str(outcome.error or "the script draws no chart")
        self.keep(outcome.image, name)
        with suppress(OSError):  # A cache that can't be written costs only time.
            self._cache.mkdir(parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile(dir=self._cache, delete=False) as partial:
                partial.write(outcome.image)
            Path(partial.name).replace(self._cache / name)
        return None


def _name(content: bytes) -> str:
    return f"{checksum(content)[:24]}.png"
