"""The client's end of the fork server: one a process, started on demand and after a crash."""

import os
import re
import shutil
import site
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from pathlib import Path
from weakref import WeakSet

import platformdirs

from visaudit.sandbox.errors import SandboxError

_BOOT = (
    "import gc, sys; gc.disable(); sys.path.append(sys.argv[1]); "
    "from visaudit.sandbox.inside.server import main; main()"
)
_IMPORT = re.compile(
    r"(?:^|;)[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+\(?\s*([\w*., \t]+)", re.MULTILINE
)
_LIBRARY_PATHS = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH")

_lock = threading.Lock()
_server: "Server | None" = None
_sockets: WeakSet[socket.socket] = WeakSet()


def socket_pair() -> tuple[socket.socket, socket.socket]:
    """Sockets that a fork of this process won't hold open."""
    pair = socket.socketpair()
    _sockets.update(pair)
    return pair


def imports_of(code: str) -> list[str]:
    """The modules that the code seems to import. A wrong guess costs only time."""
    found = (
        f"{package}.{name.split()[0]}".lstrip(".")[:100]
        for package, names in _IMPORT.findall(code)
        for name in names.split(",")
        if name.strip()
    )
    return list(dict.fromkeys(found))[:200]


def _environment(root: Path) -> dict[str, str]:
    """All the environment that a script ever has."""
    paths = {
        name: os.pathsep.join(str(Path(part).absolute()) for part in value.split(os.pathsep))
        for name in _LIBRARY_PATHS
        if (value := os.environ.get(name))
    }
    return paths | {
        "PATH": f"{Path(sys.executable).parent}:/usr/local/bin:/usr/bin:/bin",
        "HOME": str(root),
        "TMPDIR": str(root),
        "LANG": "C.UTF-8",
        "TZ": "UTC",
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
        "PYTHONUNBUFFERED": "1",
        "PYTHONUSERBASE": site.getuserbase(),
        "MPLBACKEND": "agg",
        "MPLCONFIGDIR": str(platformdirs.user_cache_path("visaudit") / "matplotlib"),
        # A fork loses its parent's threads, and episodes already fill the cores.
        "OMP_NUM_THREADS": "1",
        "OPENBLAS_NUM_THREADS": "1",
        "VECLIB_MAXIMUM_THREADS": "1",
        "OBJC_DISABLE_INITIALIZE_FORK_SAFETY": "YES",
        # Arrow's own allocators reserve gigabytes, which would count against the memory limit.
        "ARROW_DEFAULT_MEMORY_POOL": "system",
    }


class Server:
    def __init__(self) -> None:
        if not hasattr(os, "fork"):
            raise SandboxError("VisAudit runs scripts on Linux and macOS. On Windows, use WSL.")
        self.root = Path(tempfile.mkdtemp(prefix="visaudit-")).resolve()
        self.control, theirs = socket_pair()
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-c", _BOOT, Path(__file__).parents[2], str(os.getpid())],
                stdin=theirs.fileno(),
                stdout=self._log,
                stderr=self._log,
                cwd=self.root,
                env=_environment(self.root),
                start_new_session=True,  # Ctrl-C is for the client to handle.
            )

    def last_words(self) -> str:
        size = os.fstat(self._log.fileno()).st_size
        return os.pread(self._log.fileno(), 2000, max(0, size - 2000)).decode(errors="replace")

    def retire(self) -> None:
        """Make sure that a server which has failed is gone, with its files."""
        self.process.kill()
        self.process.wait()
        shutil.rmtree(self.root, ignore_errors=True)


def warm_up(code: str = "") -> None:
    """Start the server and its imports for this script, without waiting for them."""
    ask(imports_of(code), False, [])[1].close()


def ask(imports: list[str], batch: bool, ends: list[socket.socket]) -> tuple[Server, socket.socket]:
    """Have the server import, then give `ends` to a child that lives while the lifeline is open."""
    global _server
    lifeline, theirs = socket_pair()
    with _lock, theirs:
        if _server and _server.process.poll() is not None:
            _server.retire()
            _server = None
        try:
            server = _server = _server or Server()
        except OSError as error:
            raise SandboxError(f"The sandbox couldn't start: {error}") from error
        from visaudit.sandbox import wire  # Only now, while the server is busy starting.

        with suppress(ConnectionError):  # If it has just died, the lifeline will show it.
            socket.send_fds(server.control, [b"."], [end.fileno() for end in (theirs, *ends)])
            lifeline.sendall(wire.pack(wire.Request(imports, batch)))
    return server, lifeline


def _forget() -> None:
    """A fork of the client starts a server of its own."""
    global _lock, _server
    _lock, _server = threading.Lock(), None
    for inherited in list(_sockets):
        inherited.close()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget)
