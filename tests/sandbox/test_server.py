import ctypes
import mmap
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


def test_a_tuned_server_still_gives_each_script_a_clean_start():
    code = "import matplotlib.pyplot as plt; print(plt.get_fignums()); plt.bar(['a'], [3])"
    outcomes = [run(Script(code, trusted=True)) for _ in range(25)]
    assert {outcome.output for outcome in outcomes} == {"[]\n"}
    assert all(outcome.chart == outcomes[0].chart for outcome in outcomes)


def test_finds_the_pages_that_were_written_to():
    from visaudit.sandbox.inside import pages

    size = mmap.PAGESIZE
    memory = mmap.mmap(-1, 8 * size, flags=mmap.MAP_PRIVATE)
    start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    memory[size] = memory[4 * size] = memory[5 * size] = 1
    with Path("/proc/self/pagemap").open("rb") as pagemap:
        found = pages.copied([(start, start + 8 * size)], pagemap.fileno())
    assert found == [(start + size, start + 2 * size), (start + 4 * size, start + 6 * size)]


def test_a_script_can_list_its_own_libraries():
    code = "print('python' in open('/proc/self/maps').read())"
    assert run(Script(code, trusted=True)).output == "True\n"
