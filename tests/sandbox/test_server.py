import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from visaudit.sandbox import Script, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc")
SERVER_PID = Script("import os; print(os.getppid())", trusted=True)


def test_the_client_is_light():
    code = "import sys; from visaudit.sandbox import *; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_a_run_outlives_its_server(worker, assert_dies):
    server = int(run(SERVER_PID).output)
    sleeper = int(worker.execute("import subprocess; subprocess.Popen(['sleep', '99']).pid").output)
    threading.Timer(0.2, os.kill, [server, signal.SIGKILL]).start()
    script = Script(
        f"import os, time\nif os.getppid() == {server}: time.sleep(30)\nprint('done')", trusted=True
    )
    assert run(script).output == "done\n"
    assert worker.execute("pass").state_lost
    assert worker.execute("pass").ok
    assert_dies(sleeper)


def test_everything_dies_with_a_killed_client_even_one_that_has_forked(
    workspace, assert_dies, eventually
):
    client = """
import multiprocessing, os, sys
from visaudit.sandbox import *
worker = Worker(sys.argv[1], trusted=True)
worker.execute("import os, subprocess; sleeper = subprocess.Popen(['sleep', '99'])")
def daemon():
    worker.close()
    assert run(Script("print(1)", trusted=True)).output == "1\\n"
fork = multiprocessing.get_context("fork").Process(target=daemon, daemon=True)
fork.start()
fork.join()
assert fork.exitcode == 0
print(worker.execute("print(os.environ['HOME'], os.getppid(), os.getpid(), sleeper.pid)").output)
sys.stdout.flush()
worker.execute("while True: pass")
"""
    with subprocess.Popen(
        [sys.executable, "-c", client, workspace], stdout=subprocess.PIPE, text=True
    ) as process:
        home, *pids = process.stdout.readline().split()
        process.kill()
    assert len(pids) == 3
    assert_dies(*pids)
    eventually(lambda: not Path(home).parents[1].exists())


def test_a_run_leaves_no_files_or_descriptors(eventually):
    run(SERVER_PID)
    descriptors = len(list(Path("/proc/self/fd").iterdir()))
    workspace = run(Script("import os; print(os.getcwd())", trusted=True)).output.strip()
    eventually(lambda: not Path(workspace).exists())
    assert len(list(Path("/proc/self/fd").iterdir())) <= descriptors
