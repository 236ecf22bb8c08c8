"""The functions of `os`, going through the overlay."""

# pathlib would call these very functions.
# ruff: noqa: PTH103, PTH110, PTH118, PTH202
import errno
import glob
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Self

import wrapt

from visaudit.sandbox.inside.hooks import real_open
from visaudit.sandbox.inside.overlay import Overlay, error, mode_of, real

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC
_MAX_DATABASE = 64 << 20


class OsOverlay(Overlay):
    """Each public method stands in for the function of `os` with its name."""

    def open(self, path: Any, flags: int, mode: int = 0o777) -> Any:
        if flags & os.O_EXCL and flags & os.O_CREAT:
            self._refuse_existing(path)
        if flags & _WRITING:
            return real.open(self.for_writing(path, keep=not flags & os.O_TRUNC), flags, mode)
        return real.open(self.for_reading(path), flags, mode)

    def stat(self, path: Any, *, follow_symlinks: bool = True) -> Any:
        return real.stat(self.for_reading(path, follow_symlinks), follow_symlinks=follow_symlinks)

    def lstat(self, path: Any) -> Any:
        return self.stat(path, follow_symlinks=False)

    def access(self, path: Any, mode: int, **options: bool) -> Any:
        with suppress(FileNotFoundError):
            return real.access(self.for_reading(path), mode, **options)
        return False

    def readlink(self, path: Any) -> Any:
        return real.readlink(self.for_reading(path, follow=False))

    def chdir(self, path: Any) -> None:
        real.chdir(self.for_reading(path))

    def listdir(self, path: Any = ".") -> list[Any]:
        with self.scandir(path) as entries:
            return [entry.name for entry in entries]

    def scandir(self, path: Any = ".") -> Any:
        if not (self._changed or self._deleted):
            return real.scandir(path)
        folder = self._name(path).rstrip("/")
        entries = {entry.name: entry for entry in real.scandir(self.for_reading(path))}
        with suppress(FileNotFoundError):
            entries |= {entry.name: entry for entry in real.scandir(self._upper + folder)}
        return _Listing(
            _Entry(path, entry)
            for name, entry in entries.items()
            if f"{folder}/{name}" not in self._deleted
        )

    def mkdir(self, path: Any, mode: int = 0o777) -> None:
        self._refuse_existing(path)
        real.mkdir(self.for_writing(path, keep=False), mode)

    def symlink(self, src: Any, dst: Any, target_is_directory: bool = False) -> None:
        self._refuse_existing(dst)
        real.symlink(src, self.for_writing(dst, keep=False))

    def link(self, src: Any, dst: Any, **_: bool) -> None:
        self._refuse_existing(dst)
        real.link(self.for_writing(src, keep=True), self.for_writing(dst, keep=False))

    def truncate(self, path: Any, length: int) -> None:
        with real_open(self.for_writing(path, keep=True), "r+b") as file:
            file.truncate(length)

    def chmod(self, path: Any, *_: object, **__: object) -> None:
        self.stat(path)

    def unlink(self, path: Any) -> None:
        if stat.S_ISDIR(self.lstat(path).st_mode):
            raise error(errno.EISDIR, path)
        self._delete(path, real.unlink)

    remove = unlink

    def rmdir(self, path: Any) -> None:
        if self.listdir(path):
            raise error(errno.ENOTEMPTY, path)
        self._delete(path, real.rmdir)

    def _delete(self, path: Any, delete: Callable[[Any], None]) -> None:
        if (name := self._name(path, follow=False)).startswith(self._scratch):
            return delete(name)
        if mode_of(self._upper + name):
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
            target = self.for_writing(dst, keep=False, follow=False)
            try:
                real.rename(source, target)
            except OSError as failure:
                if failure.errno != errno.EXDEV:  # Between folders, before Linux 5.19.
                    raise
                shutil.copyfile(source, target)
            self._delete(src, real.unlink)

    replace = rename

    def install(self) -> Self:
        for name in dir(self):
            if not name.startswith("_") and hasattr(real, name):
                setattr(os, name, _by_path(getattr(self, name), getattr(real, name)))
        # By descriptor, rmtree would reach the real files. The names differ between Pythons.
        vars(shutil).update(_use_fd_functions=False, _rmtree_impl=vars(shutil)["_rmtree_unsafe"])
        # These took their references to the real functions when they were defined.
        for method in vars(vars(tempfile)["_TemporaryFileCloser"]).values():
            if getattr(method, "__defaults__", None) == (real.unlink,):
                method.__defaults__ = (os.unlink,)
        if sys.version_info[:2] == (3, 13):
            globber = vars(glob)["_StringGlobber"]
            globber.scandir, globber.lstat = staticmethod(os.scandir), staticmethod(os.lstat)
        wrapt.register_post_import_hook(self._patch_sqlite, "sqlite3.dbapi2")
        return self

    def _patch_sqlite(self, module: Any) -> None:
        """SQLite opens files from C. A database too large to copy stays read-only."""
        connect = module.connect

        def redirected(database: Any, *args: Any, **kwargs: Any) -> Any:
            name = os.fsdecode(database)
            if name and not name.startswith((":memory:", "file:")):
                small = not os.path.exists(name) or os.path.getsize(name) < _MAX_DATABASE
                database = self.for_writing(name, keep=True) if small else self.for_reading(name)
                if small and os.path.exists(f"{name}-wal"):
                    self.for_writing(f"{name}-wal", keep=True)
            return connect(database, *args, **kwargs)

        module.connect = sys.modules["sqlite3"].connect = redirected  # type: ignore[attr-defined]


def _by_path(ours: Callable[..., Any], original: Callable[..., Any]) -> Callable[..., Any]:
    """Leave calls that go by descriptor to the real function."""

    def call(*args: Any, **kwargs: Any) -> Any:
        given = {key: value for key, value in kwargs.items() if value is not None}
        if (args and isinstance(args[0], int)) or any(key.endswith("dir_fd") for key in given):
            return original(*args, **kwargs)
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
