"""An episode's folder.

The file tools run outside the sandbox, and the agent's code may have planted anything in here.
So each path is opened one part at a time, following no link, and only plain files are read.
"""

import errno
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path, PurePosixPath

MAX_DEPTH = 16
_LEAST_FREE_BYTES = 1 << 20
_FOLDER = os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW
# The machine's faults, which must never count against the agent.
MACHINE_FAULTS = {errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS, errno.EMFILE, errno.ENFILE}


class ToolError(Exception):
    """The agent's own mistake, which goes back to it as an observation."""


class NoSuchFile(ToolError):
    pass


def require_space() -> None:
    """In the temporary folder, where workspaces and the sandbox's own files lie."""
    if shutil.disk_usage(folder := tempfile.gettempdir()).free < _LEAST_FREE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), folder)


class Workspace:
    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._temporary = tempfile.TemporaryDirectory(prefix="episode-", ignore_cleanup_errors=True)
        self.path = Path(self._temporary.name).resolve()
        for name, content in files.items():
            self.write(name, content)

    def read(self, path: str, limit: int, *, whole: bool = True) -> bytes:
        """A file's bytes. Past the limit it is refused or, if `whole` is false, cut off there."""
        with self._parent(path) as (folder, name):
            # Without O_NONBLOCK, opening a named pipe would wait for ever.
            descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=folder)
            try:
                status = os.fstat(descriptor)
                if not stat.S_ISREG(status.st_mode) or status.st_nlink > 1:
                    raise ToolError(f"{path} is a folder, a link or a pipe, not a plain file.")
                if whole and status.st_size > limit:
                    raise ToolError(f"{path} has {status.st_size:,} bytes; the limit is {limit:,}.")
                with os.fdopen(descriptor, "rb", closefd=False) as file:
                    return file.read(min(limit, status.st_size))
            finally:
                os.close(descriptor)

    def write(self, path: str, content: bytes) -> None:
        with self._parent(path, create=True) as (folder, name):
            with suppress(FileNotFoundError):
                os.unlink(name, dir_fd=folder)  # Replace a link; never write through it.
            descriptor = os.open(name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644, dir_fd=folder)
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)

    def entries(self) -> Iterator[tuple[str, os.stat_result]]:
        """Everything but hidden files and caches, by relative path."""
        for parent, folders, files, descriptor in os.fwalk(self.path):
            here = Path(parent).relative_to(self.path)
            folders[:] = sorted(filter(_listed, folders))
            for name in sorted(filter(_listed, files)) + folders:
                with suppress(OSError):
                    yield str(here / name), os.lstat(name, dir_fd=descriptor)
            if len(here.parts) >= MAX_DEPTH:
                folders.clear()

    def close(self) -> None:
        with suppress(RecursionError):  # Folders nested past Python's depth.
            self._temporary.cleanup()

    @contextmanager
    def _parent(self, path: str, *, create: bool = False) -> Iterator[tuple[int, str]]:
        *parents, name = self._parts(path)
        try:
            with ExitStack() as opened:
                folder = os.open(self.path, _FOLDER)
                opened.callback(os.close, folder)
                for part in parents:
                    if create:
                        with suppress(FileExistsError):
                            os.mkdir(part, dir_fd=folder)
                    folder = os.open(part, _FOLDER, dir_fd=folder)
                    opened.callback(os.close, folder)
                yield folder, name
        except FileNotFoundError:
            raise NoSuchFile(f"There is no file {path}.") from None
        except OSError as error:
            if error.errno in MACHINE_FAULTS:
                raise
            reason = "it is a link" if error.errno == errno.ELOOP else error.strerror
            raise ToolError(f"Can't use {path}: {reason}.") from None

    def _parts(self, path: str) -> tuple[str, ...]:
        relative = PurePosixPath(path)
        if relative.is_relative_to(self.path):
            relative = relative.relative_to(self.path)
        if relative.is_absolute() or ".." in relative.parts:
            raise ToolError(f"Give a path inside your folder, without '..', not {path}.")
        if "\0" in path or not 0 < len(relative.parts) <= MAX_DEPTH:
            raise ToolError(f"{path!r} is not a usable file name.")
        return relative.parts


def _listed(name: str) -> bool:
    return not name.startswith(".") and name != "__pycache__"
