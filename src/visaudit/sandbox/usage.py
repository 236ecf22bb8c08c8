"""What a child and its descendants use together, which no per-process limit can bound."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_BLOCK = 4096


def files_under(*folders: Path) -> Iterator[tuple[str, os.stat_result]]:
    """Every entry, following no link."""
    pending = [str(folder) for folder in folders]
    while pending:
        with suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                with suppress(OSError):
                    yield entry.path, entry.stat(follow_symlinks=False)
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)


def footprint(status: os.stat_result) -> int:
    """An empty file counts as a block, so that their number is bounded too."""
    return max(status.st_size, _BLOCK)


def disk_used(*folders: Path) -> int:
    return sum(footprint(status) for _, status in files_under(*folders))


def members(group: int) -> list[int]:
    """The processes of a group; none where there is no /proc."""
    found = []
    with suppress(OSError):
        for name in os.listdir("/proc"):  # noqa: PTH208
            with suppress(ProcessLookupError, PermissionError):
                if name.isdigit() and os.getpgid(int(name)) == group:
                    found.append(int(name))
    return found


def has_exited(pid: int) -> bool:
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()[0] == b"Z"
    return False


def memory_used(pid: int) -> int:
    with suppress(OSError):
        return int(Path(f"/proc/{pid}/statm").read_bytes().split()[1]) * os.sysconf("SC_PAGESIZE")
    return 0


def unlinked_disk_used(pid: int) -> int:
    """The size of the files that a process has deleted and still holds open."""
    size = 0
    with suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                status = descriptor.stat()
                size += 0 if status.st_nlink else status.st_size
    return size
