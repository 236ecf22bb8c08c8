import socket
import time
from pathlib import Path

import pytest

from visaudit.sandbox import Worker


@pytest.fixture
def workspace(tmp_path):
    (tmp_path / "workspace").mkdir()
    return tmp_path / "workspace"


@pytest.fixture
def worker(workspace):
    with Worker(workspace, trusted=True) as worker:
        yield worker


@pytest.fixture
def marker(tmp_path):
    """A file of ours outside the workspace."""
    marker = tmp_path / "marker.txt"
    marker.write_text("secret")
    marker.chmod(0o644)
    return marker


@pytest.fixture
def listener():
    """A loopback port, which must end the test without a visitor."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture
def eventually():
    def wait(condition):
        deadline = time.monotonic() + 20
        while not condition():
            assert time.monotonic() < deadline
            time.sleep(0.01)

    return wait


@pytest.fixture
def assert_dies(eventually):
    def is_dead(pid):
        try:
            return "\nState:\tZ" in Path(f"/proc/{pid}/status").read_text()
        except OSError:
            return True

    return lambda *pids: eventually(lambda: all(map(is_dead, pids)))
