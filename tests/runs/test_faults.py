"""Whatever goes wrong in a whole `visaudit run`, each episode gets its due and nothing is lost."""

import errno
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest
from loopback import Fail, calls, in_turn, serve
from msgspec.structs import replace
from small_set import CODE, CORRECT, INLINE

from visaudit.benchmark.dataset import write_dataset
from visaudit.benchmark.report.html.outcome import Outcome
from visaudit.benchmark.runs import Run
from visaudit.sandbox import SandboxError, find_browser, launcher, wire
from visaudit.sandbox.browser.broker import broker
from visaudit.sandbox.child import Child

# The repair is made from a variable, so it needs Python's state from an earlier turn.
REMEMBER = calls("execute_python", code=f"right = {CODE!r}")
REPAIR = calls("execute_python", code="open('chart.py', 'w').write(right)")
GOOD = in_turn(REMEMBER, REPAIR, calls("finish"))
BOTH_REPAIRED = {"a1": Outcome.REPAIRED, "b2": Outcome.REPAIRED}
# A background job, as in CI, would inherit a deaf ear to Ctrl-C.
AT_A_TERMINAL = """import signal
signal.signal(signal.SIGINT, signal.default_int_handler)
import visaudit.__main__"""
LOOP = "while True: pass"


def outcomes():
    return {id: Outcome.of(record) for id, record in Run("out").records.items()}


def by_model(server):
    return f"--model local --base-url {server.url} --id a1,b2 --workers 1 --retries 0"


def at_a_terminal(options):
    words = f"run --dataset set --out out {options}".split()
    return subprocess.Popen([sys.executable, "-c", AT_A_TERMINAL, *words], stderr=subprocess.PIPE)


def bought_once(server, but=0):
    """Each of the two episodes' three replies, and so many requests that came to nothing."""
    return (len(server.requests), Run("out").usage().responses) == (6 + but, 6)


@pytest.fixture
def play(run, monkeypatch):
    def with_agent(agent, options=""):
        monkeypatch.setitem(sys.modules, "ours", SimpleNamespace(agent=agent))
        return run(f"--agent ours:agent {options}")

    return with_agent


@pytest.fixture
def before_running(monkeypatch):
    """Has an action done to the sandbox's child, just as code with this text in it is sent."""

    def arrange(text, action, exchange=Child.exchange):
        def intercepted(child, message):
            if text.encode() in wire.pack(message):
                action(child)
            return exchange(child, message)

        monkeypatch.setattr(Child, "exchange", intercepted)

    return arrange


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (LOOP, "timeout"),
        ("hoard = bytearray(1 << 36)", "memory"),
        ("while 1: print('x' * 100_000)", "printed more than"),
        ("import os; os.abort()", "crash"),
    ],
)
def test_runaway_code_costs_only_the_submission_that_holds_it(play, before_running, code, cause):
    before_running(LOOP, lambda child: setattr(child, "limits", replace(child.limits, seconds=0.3)))

    def agent(session):
        if session.id == "a1":
            session.step("execute_python", code=code)
            session.step("execute_python", code=f"open('chart.py', 'w').write({CODE!r})")
        elif session.id == "b2":
            session.step("write_file", path="chart.py", content=CODE + code)
        session.step("finish")

    assert play(agent, "--id a1,b2,d4").code == 0
    run = Run("out")
    assert outcomes() == {
        "a1": Outcome.REPAIRED,
        "b2": Outcome.NOT_EXECUTABLE,
        "d4": Outcome.RECOGNISED,
    }
    told = run.transcript("a1").turns[0].observations[0].text
    assert cause in told.lower()
    assert len(told) < 25_000
    assert cause in run.records["b2"].verdict.score.error.lower()
    assert run.submission("b2") == CODE + code


def test_a_crashed_server_costs_no_episode(play, before_running):
    killed = []

    def kill_server(child):
        if len(killed) < 2:
            killed.append(launcher._server.process.pid)
            os.kill(killed[-1], signal.SIGKILL)
            child.signal(signal.SIGKILL)

    def agent(session):
        if session.id == "a1":  # Once under the agent's code, and once under its scoring.
            session.step("execute_python", code="# Doomed.")
            session.step("write_file", path="chart.py", content=f"{CODE}# Doomed.")
        session.step("finish")

    before_running("# Doomed.", kill_server)
    assert play(agent, "--id a1,d4 --workers 1").code == 0
    assert len(set(killed)) == 2
    assert outcomes() == {"a1": Outcome.REPAIRED, "d4": Outcome.RECOGNISED}
    assert "no fault of this code" in Run("out").transcript("a1").turns[0].observations[0].text


@pytest.mark.skipif(not find_browser(), reason="needs Chrome or Chromium")
def test_a_crashed_browser_costs_no_episode(play):
    code = "import plotly.graph_objects as go\nfig = go.Figure(go.Bar(x=['Ash'], y=[12]))\n"
    code += "fig.write_image('chart.png')\n"
    source = replace(INLINE, code=code, library="plotly")
    write_dataset("set", "small", [replace(CORRECT, id=i, code=code, source=source) for i in "pq"])
    browsers, seen = [], []

    def agent(session):
        browsers.append(broker.browser.process.pid)
        if len(browsers) == 1:
            os.killpg(browsers[0], signal.SIGKILL)
        session.step("execute_python", code=code)
        seen.append(session.step("view_image", path="chart.png").image == session.image)
        session.step("finish")

    assert play(agent, "--workers 1").code == 0
    assert (len(set(browsers)), seen) == (2, [True, True])
    assert outcomes() == dict.fromkeys("pq", Outcome.RECOGNISED)


@pytest.mark.parametrize(
    ("blow", "code", "lost"), [(signal.SIGKILL, -9, 1), (signal.SIGINT, 130, 0)]
)
def test_a_killed_run_loses_at_most_the_request_in_flight(run, blow, code, lost):
    def strike_in_the_second_episode(request):
        if len(server.requests) == 5:
            process.send_signal(blow)
            threading.Event().wait(0.5)
        return GOOD(request)

    with serve(strike_in_the_second_episode) as server:
        process = at_a_terminal(by_model(server))
        assert b"Traceback" not in process.communicate(timeout=120)[1]
        assert (process.returncode, [*outcomes().values()]) == (code, [Outcome.REPAIRED])
        run(by_model(server))
    assert outcomes() == BOTH_REPAIRED
    assert bought_once(server, but=lost)
    assert not list(Path("out/journals").iterdir())


def test_a_second_run_at_the_same_folder_is_refused_and_harms_nothing(run):
    second = []

    def script(request):
        if len(server.requests) == 5:
            process = at_a_terminal("--agent noop")
            second.extend([process.communicate(timeout=120)[1], process.returncode])
        return GOOD(request)

    with serve(script) as server:
        assert run(by_model(server)).code == 0
    assert second == [b"visaudit: Another visaudit is writing to out.\n", 2]
    assert outcomes() == BOTH_REPAIRED
    assert bought_once(server)


@pytest.mark.parametrize("ending", [b"", b"\n"])
def test_a_torn_last_record_is_played_again(run, figures, ending):
    run("--agent noop --id a1,d4")
    whole, log = figures(), Path("out/episodes.jsonl")
    log.write_bytes(log.read_bytes()[:-30] + ending)
    assert figures()["gaps"] == 1
    run("--agent noop --id a1,d4")
    assert figures() == whole


def test_a_torn_journal_keeps_its_replies(run):
    with serve(in_turn(REMEMBER, REPAIR, Fail(500))) as server:
        run(by_model(server))
        for journal in Path("out/journals").iterdir():
            journal.write_bytes(journal.read_bytes()[:-9])
        server.script = GOOD
        run(by_model(server))
    assert outcomes() == BOTH_REPAIRED
    assert bought_once(server, but=2)


@pytest.mark.parametrize("file", ["jsonl", "json.partial", "py.partial", "episodes.jsonl"])
@pytest.mark.skipif(sys.platform != "linux", reason="names open files through /proc")
def test_a_full_disk_stops_the_run_and_it_resumes(run, monkeypatch, file):
    def fsync(descriptor):
        name = Path(f"/proc/self/fd/{descriptor}").readlink().name
        if len(server.requests) >= 5 and name.endswith(file):
            os.ftruncate(descriptor, os.fstat(descriptor).st_size - 9)
            raise OSError(errno.ENOSPC, "No space left on device")

    with serve(GOOD) as server:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fsync)
            result = run(by_model(server))
        assert (result.code, [*outcomes().values()]) == (2, [Outcome.REPAIRED])
        assert re.search(r"out/\S+: No space left", result.err)
        run(by_model(server))
    assert outcomes() == BOTH_REPAIRED
    assert bought_once(server, but=file == "jsonl")  # Only a reply that couldn't be stored.


def test_a_full_temporary_folder_stops_the_run_however_it_shows(run, before_running, monkeypatch):
    def fill(child):
        if len(server.requests) == 5 and not filled:
            filled.append(patch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0)))
            raise SandboxError("The worker couldn't start.")

    filled = []
    before_running("chart.py", fill)
    with serve(GOOD) as server:
        with monkeypatch.context() as patch:
            result = run(by_model(server))
        assert (result.code, [*outcomes().values()]) == (2, [Outcome.REPAIRED])
        assert f"{tempfile.gettempdir()}: No space left" in result.err
        run(by_model(server))
    assert outcomes() == BOTH_REPAIRED
    assert bought_once(server)
