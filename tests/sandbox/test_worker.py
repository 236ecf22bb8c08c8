import time

import pytest

from visaudit.sandbox import Limits, Worker, can_confine

CHART = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.savefig('out.png')\nplt.show()\n"


def test_state_persists_through_an_error(worker):
    assert worker.execute("x = 41").ok
    failed = worker.execute("print('before')\n1 / 0")
    assert (failed.output, failed.ok, failed.state_lost) == ("before\n", False, False)
    assert 'File "<cell 2>", line 2' in failed.traceback
    assert "visaudit" not in failed.traceback
    assert worker.execute("raise SystemExit").ok
    assert worker.execute("x + 1").output == "42\n"
    assert worker.execute("x + 1;").output == ""


def test_warnings_come_apart_each_time(worker):
    for _ in range(2):
        result = worker.execute("import warnings; exec(\"warnings.warn('careful')\")")
        assert result.output == ""
        assert result.warnings == ["<string>:1: UserWarning: careful"]


@pytest.mark.parametrize(
    ("code", "cause"), [("while True: pass", "timeout"), ("import os; os.abort()", "crash")]
)
def test_restarts_and_says_so(workspace, code, cause):
    with Worker(workspace, trusted=True, limits=Limits(seconds=1)) as worker:
        result = worker.execute(f"x = 1; print('so far')\n{code}")
        assert (result.output, result.state_lost) == ("so far\n", True)
        assert result.traceback.startswith(cause)
        assert "NameError" in worker.execute("x").traceback


@pytest.mark.parametrize(
    "code",
    [
        "exec(open('chart.py').read())",
        "import chart",
        "import runpy; runpy.run_path('chart.py');",
        "import subprocess, sys; subprocess.run([sys.executable, 'chart.py'], check=True);",
    ],
)
def test_really_saves_a_chart(worker, workspace, code):
    (workspace / "chart.py").write_text(CHART)
    result = worker.execute(code)
    assert (result.output, result.warnings, result.traceback) == ("", [], "")
    assert (workspace / "out.png").stat().st_size > 5000
    assert sorted(path.name for path in workspace.iterdir()) == ["chart.py", "out.png"]


def test_everyday_work_is_allowed(worker, workspace):
    result = worker.execute(
        "import asyncio, os, pathlib, shutil, subprocess, tempfile\n"
        "pathlib.Path('a').touch(); shutil.copy2('a', 'b'); shutil.move('b', tempfile.mkdtemp())\n"
        "os.system('cp -p a c && touch d && echo hi | grep -c hi > /dev/null')\n"
        "asyncio.run(asyncio.sleep(0))"
    )
    assert (result.output, result.traceback) == ("", "")
    assert sorted(path.name for path in workspace.iterdir()) == ["a", "c", "d"]


@pytest.mark.skipif(not can_confine(), reason="needs seccomp")
def test_descendants_pause_between_calls_and_die_with_it(worker, workspace, assert_dies):
    pid = worker.execute(
        "import subprocess\n"
        "loop = 'while :; do echo >> ticks; sleep 0.01; done'\n"
        "open('ticks', 'w'); subprocess.Popen(loop, shell=True, start_new_session=True).pid"
    ).output
    time.sleep(0.05)
    ticks = (workspace / "ticks").read_text()
    time.sleep(0.1)
    assert (workspace / "ticks").read_text() == ticks
    worker.close()
    assert_dies(int(pid))
