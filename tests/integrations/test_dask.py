import shutil
import socket
import threading
import time
from pathlib import Path

import pytest
from integrations import scripted
from integrations.ways import verdicts, visaudit
from loopback import Fail, serve
from small_sources import SOURCES

from visaudit.benchmark.agents.journal import Budget, Entry
from visaudit.benchmark.machine import software
from visaudit.benchmark.runs import Run
from visaudit.benchmark.runs.ledger import Ledger
from visaudit.errors import VisAuditError
from visaudit.integrations import dask
from visaudit.models import Reply, Usage


@pytest.fixture
def run(data, cluster):
    return lambda line: visaudit(
        f"run --dataset {data} --out out --scheduler {cluster.address} {line}"
    )


def test_workers_use_their_own_keys_and_the_cap_holds_and_nothing_is_bought_twice(run, baseline):
    with serve(scripted.model) as server:
        model = f"--model any --base-url {server.url} --api-key-env WORKER_KEY --prices 1000,0"
        assert run(f"{model} --max-cost 4") in (0, 1)
        # A reply costs a dollar, and each of the two workers may pass the cap by one.
        assert 4 <= len(server.requests) == Run("out").usage().cost <= 6
        assert run(f"{model} --max-cost 100") == 0
    assert verdicts() == verdicts(baseline.folder)
    assert len(server.requests) == sum(record.effort.turns for record in baseline.scored)
    assert {r.headers["authorization"] for r in server.requests} == {"Bearer the-workers-key"}
    assert not list(Path("out/journals").iterdir())


def test_a_key_on_this_machine_is_never_sent(run, monkeypatch, capsys):
    monkeypatch.setenv("CLIENT_KEY", "the-clients-key")
    with serve(scripted.model) as server:
        assert run(f"--model any --base-url {server.url} --api-key-env CLIENT_KEY") == 2
    assert "On the worker tcp://127.0.0.1" in capsys.readouterr().err
    assert not server.requests
    assert not Path("out").exists()


def test_a_stop_reaches_the_workers_and_their_replies_are_kept(run):
    other_has_begun = threading.Event()

    def script(request):
        if request.turn and "Shrubs" in str(request.messages):
            other_has_begun.wait(20)
            return Fail(401)
        if request.turn:
            other_has_begun.set()
        time.sleep(0.05)
        return scripted.calls("read_file", path="chart.py")

    with serve(script) as server:
        assert run(f"--model any --base-url {server.url} --id a1,e5") == 2
    assert Run("out").usage().responses == len(server.requests) - 1 < 100


def test_a_sweep_gives_the_same_runs(data, cluster):
    Path("grid.toml").write_text(f'dataset = "{data}"\nagents = ["noop", "oracle"]\n')
    assert visaudit("sweep grid.toml --out here") == 0
    assert visaudit(f"sweep grid.toml --out there --scheduler {cluster.address}") == 0
    here, there = (
        {run.name: verdicts(run) for run in Path(f).glob("*/")} for f in ("here", "there")
    )
    assert len(here) == 2
    assert there == here


def test_a_build_gives_the_same_bytes(cluster):
    for source in SOURCES:
        (folder := Path("sources", source.id)).mkdir(parents=True)
        files = {"chart.py": source.code, "data.csv": source.table, "summary.txt": source.summary}
        for name, text in files.items():
            (folder / name).write_text(text)
    build = "build sources --singles 1 --pairs 0 --triples 0 --correct 1 --max-uses 2 --no-pictures"
    assert visaudit(f"{build} --out here") == 0
    assert visaudit(f"{build} --out there --scheduler {cluster.address}") == 0
    here, there = (
        {f.name: f.read_bytes() for f in Path(out).glob("[!.]*")} for out in ("here", "there")
    )
    assert here["keys.jsonl"].count(b"\n") > 2
    assert there == here


def test_a_worker_with_other_software_is_refused(run, monkeypatch, capsys):
    monkeypatch.setitem(software(), "matplotlib", "0.1")
    assert run("--agent noop") == 2
    assert ", not 0.1" in capsys.readouterr().err
    assert not Path("out").exists()


def test_an_agent_that_only_this_machine_has_is_refused(run, capsys):
    Path("mine.py").write_text("def agent(session): pass")
    assert run("--agent mine:agent") == 2
    assert "No module named 'mine'" in capsys.readouterr().err


def test_no_scheduler(data, monkeypatch, capsys):
    monkeypatch.setattr(dask, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        assert visaudit(f"run --agent noop --dataset {data} --scheduler {address}") == 2
    assert "No Dask scheduler answers" in capsys.readouterr().err
    assert visaudit(f"run --agent noop --dataset {data} --scheduler 127.0.0.1:port") == 2
    assert "takes an address" in capsys.readouterr().err


def test_a_worker_that_was_given_up_for_dead_cannot_spoil_a_journal(baseline):
    ledger = Ledger(run := Run(shutil.copytree(baseline.folder, "out")), budget := Budget(None))
    entry = Entry(Reply("", (), Usage(cost=1.0)))
    assert ledger.read("a1", "first") == ledger.read("a1", "second") == []
    ledger.append("a1", "second", entry)
    with pytest.raises(VisAuditError, match="taken over"):
        ledger.append("a1", "first", entry)
    assert (run.journal("a1").read(), budget.spent) == ([entry], 2)


def test_a_killed_worker_loses_only_its_request_in_flight(run, cluster, baseline):
    """Last here, as it leaves the cluster with one worker."""
    victim, killed = cluster.workers[0], []

    def script(request):
        if request.turn == 2 and request.headers["authorization"].endswith("-0") and not killed:
            killed.append(victim.kill())
        return scripted.model(request)

    with serve(script) as server:
        assert run(f"--model any --base-url {server.url} --api-key-env OWN_KEY") == 0
    assert victim.wait(10) == -9
    assert verdicts() == verdicts(baseline.folder)
    turns = sum(record.effort.turns for record in baseline.scored)
    assert (len(server.requests), Run("out").usage().responses) == (turns + 1, turns)
    assert Path("out/episodes.jsonl").read_text().count("\n") == len(scripted.INSTANCES)
