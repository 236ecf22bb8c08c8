"""Which files a child may read and write, enforced by Landlock.

Landlock only allows. To hide a folder, we allow its siblings and its ancestors' other entries.
"""

import ctypes
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from landlock import FSAccess, landlock_abi_version, plumbing

from visaudit.sandbox.inside.libc import checked, libc

_PACKAGE = Path(__file__).resolve().parents[2]
_SYSTEM = (
    *("/bin", "/lib", "/lib64", "/nix/store", "/usr/bin", "/usr/lib", "/usr/lib64", "/usr/libexec"),
    *("/usr/share", "/usr/local/bin", "/usr/local/lib", "/usr/local/share/fonts"),
    *("/etc/fonts", "/etc/ld.so.cache", "/etc/localtime", "/etc/mime.types", "/etc/os-release"),
    *("/etc/passwd", "/etc/group", "/etc/nsswitch.conf", "/sys/devices/system/cpu"),
    # Libraries that size their thread pools, such as scikit-learn's, fail without these.
    *("/sys/fs/cgroup/cpu.max", "/sys/fs/cgroup/cpu"),
    *("/dev/random", "/dev/urandom", "/dev/zero"),
)
_READ = int(FSAccess.READ_FILE | FSAccess.READ_DIR | FSAccess.EXECUTE)
_LIST = int(FSAccess.READ_DIR)
_SCOPE_SOCKETS_AND_SIGNALS = 0b11

Rule = tuple[bytes, int]


class Files:
    def __init__(self) -> None:
        import matplotlib

        self.scopes_signals = landlock_abi_version() >= 6
        self._all, self._on_files = int(FSAccess.all()), int(FSAccess.all_file())
        self._write = self._all & ~int(FSAccess.MAKE_CHAR | FSAccess.MAKE_BLOCK)
        search = [Path(entry).resolve() for entry in sys.path]
        self._hidden = {_PACKAGE, *(entry / "visaudit" for entry in search if entry.is_dir())}
        if _PACKAGE.parent.name == "src":
            self._hidden.add(_PACKAGE.parents[1] / "sources")
        self._hidden = {path.resolve() for path in self._hidden if path.exists()}
        # Other entries of sys.path are projects, which may hold keys and runs.
        libraries = [entry for entry in search if entry.name.endswith("-packages")]
        libraries.append(Path(matplotlib.__file__).resolve().parents[1])
        libraries.append(Path(os.__file__).resolve().parent)
        python = [
            Path(prefix, name)
            for prefix in (sys.prefix, sys.base_prefix)
            for name in ("bin", "lib", "lib64", "pyvenv.cfg")
        ]
        readable = [*map(Path, _SYSTEM), *python, *libraries, Path(matplotlib.get_cachedir())]
        self._common = {
            *self._reading({path.resolve() for path in readable}, self._hidden),
            # Importing lists a library's folder, even one that holds this package.
            *((bytes(library), _LIST) for library in libraries),
            (os.fsencode(os.devnull), self._write),
        }

    def _reading(self, paths: Iterable[Path], hidden: set[Path]) -> Iterator[Rule]:
        ancestors = {str(parent) for path in hidden for parent in path.parents}
        skipped = set(map(str, hidden))
        pending = list(map(str, paths))
        while pending:
            if (path := pending.pop()) in ancestors:
                with suppress(OSError), os.scandir(path) as entries:
                    pending += [entry.path for entry in entries]
            elif path not in skipped:
                yield os.fsencode(path), _READ

    def prepare(self) -> None:
        """Each child needs a ruleset of its own: a rule added to a shared one would reach all."""
        scoped = _SCOPE_SOCKETS_AND_SIGNALS if self.scopes_signals else 0
        # The landlock package's Ruleset knows nothing of scopes.
        attributes = (ctypes.c_uint64 * 3)(self._all, 0, scoped)
        size = ctypes.c_size_t(ctypes.sizeof(attributes))
        self._ruleset = checked(libc.syscall(plumbing.SYSCALL_CREATE_RULESET, attributes, size, 0))
        self._allow(self._common)
        self._allow([(b"/proc/self/maps", _READ)])  # Its own list of loaded libraries.

    def restrict(self, writable: list[Path], user_folder: Path | None) -> None:
        self._allow((bytes(folder), self._write) for folder in writable)
        if user_folder:
            # A user's data may be anywhere. /proc would show other processes' environments.
            hidden = self._hidden | {Path("/proc"), Path("/dev"), Path("/sys")}
            self._allow(self._reading([Path("/"), Path("/dev/shm")], hidden))
            self._allow(self._reading([user_folder], hidden - {user_folder}))
            self._allow([(b"/", _LIST)])
        checked(libc.syscall(plumbing.SYSCALL_RESTRICT_SELF, self._ruleset, 0))
        os.close(self._ruleset)

    def _allow(self, rules: Iterable[Rule]) -> None:
        for path, access in rules:
            try:
                descriptor = os.open(path, os.O_PATH | os.O_NOFOLLOW)
            except OSError:
                continue
            mode = os.fstat(descriptor).st_mode
            access &= self._all if stat.S_ISDIR(mode) else self._on_files
            if access and not stat.S_ISLNK(mode):
                rule = ctypes.byref(plumbing.PathBeneathAttr(access, descriptor))
                # A rule that is refused only allows less.
                libc.syscall(plumbing.SYSCALL_ADD_RULE, self._ruleset, 1, rule, 0)
            os.close(descriptor)
