"""Copy-on-write for a user's script: it sees its own changes, and the real files never do.

This works on Python's file functions, so it needs no privilege and costs nothing for a file that
is only read. A write that goes round them, from C or a subprocess, is refused by Landlock.
"""

# ruff: noqa: PTH
import errno
import os
import shutil
import stat
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self

from visaudit.sandbox.inside.hooks import real_open

_real = SimpleNamespace(**vars(os))
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC


def _error(number: int, path: Any) -> OSError:
    return OSError(number, os.strerror(number), os.fspath(path))


def _mode(path: str) -> int:
    """The real file's type and permissions, or 0 if there is none."""
    try:
        return int(_real.lstat(path).st_mode)
    except OSError:
        return 0


class Overlay:
    """The copy of `/a/b` is `<scratch>/changes/a/b`."""

    def __init__(self, scratch: Path) -> None:
        self._scratch, self._upper = f"{scratch}/", f"{scratch}/changes"
        self._changed: set[str] = set()
        self._deleted: set[str] = set()

    def _name(self, path: Any, follow: bool = True) -> str:
        """The one absolute name, without links, by which the script knows a file."""
        parts = os.path.join(self.getcwd(), os.fsdecode(path)).split("/")
        name, hops = "", 0
        while parts:
            if (part := parts.pop(0)) == "..":
                name = name.rpartition("/")[0]
            elif part not in ("", "."):
                parent, name = name, f"{name}/{part}"
                if (follow or parts) and hops < 40 and stat.S_ISLNK(_mode(self._place(name))):
                    target = _real.readlink(self._place(name))
                    name, hops = "" if target.startswith("/") else parent, hops + 1
                    parts[:0] = target.split("/")
        return name.removeprefix(self._upper) or "/"

    def _place(self, name: str) -> str:
        """Where that file now is; for a deleted one, a place where nothing is."""
        return self._upper + name if name in self._changed or name in self._deleted else name

    def _is_exempt(self, name: str) -> bool:
        return name.startswith((self._scratch, "/proc/")) or stat.S_ISCHR(_mode(name))

    def is_new(self, path: str) -> bool:
        return not _mode(self._name(path))

    def for_reading(self, path: Any, follow: bool = True) -> Any:
        if not (self._changed or self._deleted) or not os.fspath(path):
            return path
        name = self._name(path, follow)
        if name in self._deleted:
            raise _error(errno.ENOENT, path)
        return self._place(name)

    def for_writing(self, path: Any, *, keep: bool, follow: bool = True) -> Any:
        """Where to write. `keep` says whether the present content matters."""
        name = self._name(path, follow)
        if self._is_exempt(name):
            return path
        place, copy = self._place(name), self._upper + name
        if place == copy and _mode(copy):
            return copy
        if stat.S_ISDIR(_mode(place)):
            raise _error(errno.EISDIR, path)
        if not stat.S_ISDIR(_mode(self._place(os.path.dirname(name)))):
            raise _error(errno.ENOENT, path)
        self._make_parents(copy)
        if keep and _mode(place):
            with real_open(place, "rb") as source, real_open(copy, "wb") as target:
                shutil.copyfileobj(source, target)
        self._deleted.discard(name)
        self._changed.add(name)
        return copy

    def _make_parents(self, copy: str) -> None:
        if not _mode(parent := os.path.dirname(copy)):
            self._make_parents(parent)
            _real.mkdir(parent)

    def _refuse_existing(self, path: Any) -> None:
        if _mode(self._place(self._name(path, follow=False))):
            raise _error(errno.EEXIST, path)

    def for_mode(self, path: Any, mode: str) -> Any:
        if "x" in mode:
            self._refuse_existing(path)
        if set(mode) & set("wxa+"):
            return self.for_writing(path, keep="w" not in mode)
        return self.for_reading(path)

    # The rest stand in for the functions of `os` with the same names.

    def open(self, path: Any, flags: int, mode: int = 0o777) -> Any:
        if flags & os.O_EXCL and flags & os.O_CREAT:
            self._refuse_existing(path)
        if flags & _WRITING:
            return _real.open(self.for_writing(path, keep=not flags & os.O_TRUNC), flags, mode)
        return _real.open(self.for_reading(path), flags, mode)

    def stat(self, path: Any, *, follow_symlinks: bool = True) -> Any:
        return _real.stat(self.for_reading(path, follow_symlinks), follow_symlinks=follow_symlinks)

    def lstat(self, path: Any) -> Any:
        return self.stat(path, follow_symlinks=False)

    def access(self, path: Any, mode: int, **options: bool) -> Any:
        with suppress(FileNotFoundError):
            return _real.access(self.for_reading(path), mode, **options)
        return False

    def readlink(self, path: Any) -> Any:
        return _real.readlink(self.for_reading(path, follow=False))

    def getcwd(self) -> str:
        return str(_real.getcwd()).removeprefix(self._upper)

    def chdir(self, path: Any) -> None:
        _real.chdir(self.for_reading(path))

    def listdir(self, path: Any = ".") -> list[Any]:
        with self.scandir(path) as entries:
            return [entry.name for entry in entries]

    def scandir(self, path: Any = ".") -> Any:
        if not (self._changed or self._deleted):
            return _real.scandir(path)
        folder = self._name(path).rstrip("/")
        entries = {entry.name: entry for entry in _real.scandir(self.for_reading(path))}
        with suppress(FileNotFoundError):
            entries |= {entry.name: entry for entry in _real.scandir(self._upper + folder)}
        return _Listing(
            _Entry(path, entry)
            for name, entry in entries.items()
            if f"{folder}/{name}" not in self._deleted
        )

    def mkdir(self, path: Any, mode: int = 0o777) -> None:
        self._refuse_existing(path)
        _real.mkdir(self.for_writing(path, keep=False), mode)

    def symlink(self, src: Any, dst: Any, target_is_directory: bool = False) -> None:
        self._refuse_existing(dst)
        _real.symlink(src, self.for_writing(dst, keep=False))

    def link(self, src: Any, dst: Any, **_: bool) -> None:
        self._refuse_existing(dst)
        _real.link(self.for_writing(src, keep=True), self.for_writing(dst, keep=False))

    def truncate(self, path: Any, length: int) -> None:
        with real_open(self.for_writing(path, keep=True), "r+b") as file:
            file.truncate(length)

    def chmod(self, path: Any, *_: object, **__: object) -> None:
        self.stat(path)

    def unlink(self, path: Any) -> None:
        if stat.S_ISDIR(self.lstat(path).st_mode):
            raise _error(errno.EISDIR, path)
        self._delete(path, _real.unlink)

    remove = unlink

    def rmdir(self, path: Any) -> None:
        if self.listdir(path):
            raise _error(errno.ENOTEMPTY, path)
        self._delete(path, _real.rmdir)

    def _delete(self, path: Any, delete: Callable[[Any], None]) -> None:
        if (name := self._name(path, follow=False)).startswith(self._scratch):
            return delete(name)
        if _mode(self._upper + name):
            delete(self._upper + name)
        self._changed.discard(name)
        return self._deleted.add(name)

    def rename(self, src: Any, dst: Any) -> None:
        if stat.S_ISDIR(self.lstat(src).st_mode):
            os.makedirs(dst, exist_ok=True)
            for name in self.listdir(src):
                self.rename(os.path.join(src, name), os.path.join(dst, name))
            self.rmdir(src)
        elif (name := self._name(src, follow=False)) != self._name(dst, follow=False):
            source = self.for_writing(src, keep=True, follow=False)
            _real.rename(source, self.for_writing(dst, keep=False, follow=False))
            if not self._is_exempt(name):
                self._delete(src, _real.unlink)

    replace = rename

    def install(self) -> Self:
        for name in vars(Overlay).keys() & vars(_real).keys():
            if not name.startswith("_"):
                setattr(os, name, _by_path(getattr(self, name), getattr(_real, name)))
        # By descriptor, rmtree would reach the real files. The names differ between Pythons.
        vars(shutil).update(_use_fd_functions=False, _rmtree_impl=vars(shutil)["_rmtree_unsafe"])
        return self


def _by_path(ours: Callable[..., Any], real: Callable[..., Any]) -> Callable[..., Any]:
    """Leave calls that go by descriptor to the real function."""

    def call(*args: Any, **kwargs: Any) -> Any:
        given = {key: value for key, value in kwargs.items() if value is not None}
        if (args and isinstance(args[0], int)) or any(key.endswith("dir_fd") for key in given):
            return real(*args, **kwargs)
        return ours(*args, **given)

    return call


class _Entry:
    """An `os.DirEntry` under the path that the script asked for."""

    def __init__(self, folder: Any, entry: os.DirEntry[str]) -> None:
        self.name = os.fsencode(entry.name) if isinstance(folder, bytes) else entry.name
        self.path, self._entry = os.path.join(folder, self.name), entry

    def __fspath__(self) -> Any:
        return self.path

    def __getattr__(self, name: str) -> Any:
        return getattr(self._entry, name)


class _Listing(Iterator[_Entry]):
    def __init__(self, entries: Iterator[_Entry]) -> None:
        self._entries = entries

    def __next__(self) -> _Entry:
        return next(self._entries)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    close = __exit__
