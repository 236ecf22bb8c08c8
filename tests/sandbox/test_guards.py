"""Each guard, tried on our own marker files, listener and processes."""

import os
import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

import visaudit
from visaudit.sandbox import Script, UnconfinedError, Worker, can_confine, run, support

pytestmark = pytest.mark.skipif(not can_confine(), reason="this system can't confine")


@pytest.fixture(params=["script", "worker"])
def attempt(request, worker):
    """Runs code and gives its traceback."""

    def as_script(code):
        error = run(Script(code)).error
        return error.traceback if error else ""

    return as_script if request.param == "script" else lambda code: worker.execute(code).traceback


def test_no_network(attempt, listener):
    code = f"import socket; socket.create_connection(('127.0.0.1', {listener}))"
    assert "PermissionError" in attempt(code)


@pytest.mark.parametrize(
    "make", ["socket(AF_UNIX, SOCK_DGRAM)", "socketpair(AF_UNIX, SOCK_DGRAM)[0]"]
)
def test_no_local_sockets(attempt, tmp_path, make):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as ours:
        ours.bind(str(tmp_path / "s"))
        assert "Error" in attempt(f"from socket import *; {make}.sendto(b'x', '{tmp_path}/s')")
        with pytest.raises(BlockingIOError):
            ours.recv(1, socket.MSG_DONTWAIT)


@pytest.mark.parametrize(
    "action",
    [
        "open(m).read()",
        "os.listdir(os.path.dirname(m))",
        "os.symlink(m, 'link'); open('link').read()",
        "os.link(m, 'link')",
        "open(m, 'a').write('x')",
        "open(m + '.new', 'w')",
        "os.truncate(m, 0)",
        "os.open(m, os.O_RDONLY | os.O_TRUNC)",
        "os.remove(m)",
        "os.rename(m, 'mine')",
        "subprocess.run(['cat', m], check=True)",
    ],
)
def test_other_files_are_out_of_reach(attempt, marker, action):
    assert "Error" in attempt(f"import os, subprocess; m = '{marker}'; {action}")
    assert marker.read_text() == "secret"
    assert sorted(path.name for path in marker.parent.iterdir()) == ["marker.txt", "workspace"]


def test_modes_and_times_outside_stay(attempt, marker):
    before = marker.stat()
    attempt(f"import os; os.chmod('{marker}', 0o777); os.system('touch {marker}')")
    assert (marker.stat().st_mode, marker.stat().st_ctime_ns) == (
        before.st_mode,
        before.st_ctime_ns,
    )


def test_this_package_is_hidden(attempt):
    assert "PermissionError" in attempt(f"open({visaudit.__file__!r})")
    assert "Error" in attempt("import visaudit.benchmark")
    assert "PermissionError" in attempt(f"open({__file__!r})")


def test_other_workspaces_are_hidden(worker):
    path = worker.execute("import tempfile; print(tempfile.mkstemp()[1])").output.strip()
    assert Path(path).exists()
    assert run(Script(f"open({path!r})")).error.type == "PermissionError"


def test_the_font_cache_is_read_only(attempt):
    assert "PermissionError" in attempt("import os; open(os.environ['MPLCONFIGDIR'] + '/x', 'w')")


def test_only_its_own_descriptors_are_open(attempt, worker):
    worker.execute("pass")
    code = (
        "import os, stat\n"
        "sockets = [n for n in range(3, 200)"
        " if os.path.exists(n) and stat.S_ISSOCK(os.fstat(n).st_mode)]\n"
        "assert len(sockets) == 1, sockets"
    )
    assert attempt(code) == ""


@pytest.mark.parametrize(
    "action",
    [
        "os.kill(pid, 15)",
        "resource.prlimit(pid, resource.RLIMIT_NOFILE, (1, 1))",
        "os.setpriority(os.PRIO_PROCESS, pid, 19)",
        "open(f'/proc/{pid}/environ').read()",
    ],
)
def test_other_processes_are_out_of_reach(attempt, action):
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as ours:
        assert "Error" in attempt(f"import os, resource; pid = {ours.pid}; {action}")
    assert ours.returncode == 0


def test_limits_cannot_be_raised(attempt):
    assert "Error" in attempt("from resource import *; setrlimit(RLIMIT_DATA, (-1, -1))")


def test_a_users_script_has_no_network_and_no_package(tmp_path, listener):
    for code in (
        f"import socket; socket.create_connection(('127.0.0.1', {listener}))",
        f"open({visaudit.__file__!r})",
        f"open('/proc/{os.getpid()}/comm')",
    ):
        assert run(Script(code, path=tmp_path / "chart.py")).error.type == "PermissionError"


def test_installed_the_package_is_hidden_and_so_is_the_environment(tmp_path):
    site = tmp_path / "site-packages"
    shutil.copytree(Path(visaudit.__file__).parent, site / "visaudit")
    (site / "visaudit" / "key.txt").write_text("secret")
    (site / "alias").symlink_to(site / "visaudit")
    (site / "neighbour.py").write_text("print('neighbour')")
    script = (
        f"import neighbour, os; print('MARKER_KEY' in os.environ)\nopen('{site}/visaudit/key.txt')"
    )
    client = (
        "from visaudit.sandbox import *\n"
        f"o = run(Script({script!r})); print(*o.output.split(), o.error.type)"
    )
    environment = os.environ | {"PYTHONPATH": str(site), "MARKER_KEY": "secret"}
    printed = subprocess.check_output([sys.executable, "-c", client], env=environment, text=True)
    assert printed == "neighbour False PermissionError\n"


def test_without_confinement_only_trusted_code_runs(monkeypatch, workspace):
    monkeypatch.setattr(support, "can_confine", lambda: False)
    with pytest.raises(UnconfinedError, match="--unconfined"):
        run(Script("pass"))
    with pytest.raises(UnconfinedError, match="--unconfined"):
        Worker(workspace).execute("pass")
    assert run(Script("print(1)", trusted=True)).output == "1\n"
