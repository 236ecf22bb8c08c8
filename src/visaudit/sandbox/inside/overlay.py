"""Copy-on-write for a user's script: it sees its own changes, and the real files never do.

This works on Python's file functions, so it needs no privilege and costs nothing for a file that
is only read. A write that goes round them, from C or a subprocess, is refused by Landlock.
"""

# pathlib would call these very functions.
# ruff: noqa: PTH118, PTH120
import errno
import os
import shutil
import stat
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from visaudit.sandbox.inside.hooks import real_open

real = SimpleNamespace(**vars(os))


def error(number: int, path: Any) -> OSError:
    return OSError(number, os.strerror(number), os.fspath(path))


def mode_of(path: str) -> int:
    """The real file's type and permissions, or 0 if there is none."""
    try:
        return int(real.lstat(path).st_mode)
    except OSError:
        return 0


class Overlay:
    """The copy of `/a/b` is `<scratch>/changes/a/b`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._upper = f"{scratch}/", f"{scratch}/changes"
        self._changed: set[str] = set()
        self._deleted: set[str] = set()

    def getcwd(self) -> str:
        return str(real.getcwd()).removeprefix(self._upper)

    def _name(self, path: Any, follow: bool = True) -> str:
        """The one absolute name, without links, by which the script knows a file."""
        parts = os.path.join(self.getcwd(), os.fsdecode(path)).split("/")
        name, hops = "", 0
        while parts:
            if (part := parts.pop(0)) == "..":
                name = name.rpartition("/")[0]
            elif part not in ("", "."):
                parent, name = name, f"{name}/{part}"
                if (follow or parts) and hops < 40 and stat.S_ISLNK(mode_of(self._place(name))):
                    target = real.readlink(self._place(name))
                    name, hops = "" if target.startswith("/") else parent, hops + 1
                    parts[:0] = target.split("/")
        return name.removeprefix(self._upper) or "/"

    def _place(self, name: str) -> str:
        """Where that file now is; for a deleted one, a place where nothing is."""
        return self._upper + name if name in self._changed or name in self._deleted else name

    def _is_exempt(self, name: str) -> bool:
        return name.startswith((self._scratch, "/proc/")) or stat.S_ISCHR(mode_of(name))

    def is_new(self, path: str) -> bool:
        return not mode_of(self._name(path))

    def for_reading(self, path: Any, follow: bool = True) -> Any:
        if not (self._changed or self._deleted) or not os.fspath(path):
            return path
        name = self._name(path, follow)
        if name in self._deleted:
            raise error(errno.ENOENT, path)
        untouched = self._place(name) == name == os.path.join(real.getcwd(), os.fsdecode(path))
        return path if untouched else self._place(name)

    def for_writing(self, path: Any, *, keep: bool, follow: bool = True) -> Any:
        """Where to write. `keep` says whether the present content matters."""
        name = self._name(path, follow)
        if self._is_exempt(name):
            return path
        place, copy = self._place(name), self._upper + name
        if place == copy and mode_of(copy):
            return copy
        if stat.S_ISDIR(mode_of(place)):
            raise error(errno.EISDIR, path)
        if not stat.S_ISDIR(mode_of(self._place(os.path.dirname(name)))):
            raise error(errno.ENOENT, path)
        self._make_parents(copy)
        if keep and mode_of(place):
            with real_open(place, "rb") as source, real_open(copy, "wb") as target:
                shutil.copyfileobj(source, target)
        self._deleted.discard(name)
        self._changed.add(name)
        return copy

    def _make_parents(self, copy: str) -> None:
        if not mode_of(parent := os.path.dirname(copy)):
            self._make_parents(parent)
            real.mkdir(parent)

    def _refuse_existing(self, path: Any) -> None:
        if mode_of(self._place(self._name(path, follow=False))):
            raise error(errno.EEXIST, path)

    def for_mode(self, path: Any, mode: str) -> Any:
        if "x" in mode:
            self._refuse_existing(path)
        if "r" in mode and "+" in mode:
            real.stat(self.for_reading(path))
        if set(mode) & set("wxa+"):
            return self.for_writing(path, keep="w" not in mode)
        return self.for_reading(path)
