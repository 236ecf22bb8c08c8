import os
import subprocess
from dataclasses import dataclass

import pytest
from integrations import watched
from integrations.scripted import INSTANCES

from visaudit.benchmark.dataset import load_dataset, write_dataset
from visaudit.benchmark.machine import software
from visaudit.benchmark.runs import Settings, run_benchmark


@pytest.fixture(scope="package")
def address_log(tmp_path_factory):
    (log := tmp_path_factory.mktemp("watched") / "addresses").touch()
    return log


@pytest.fixture(autouse=True)
def addresses(address_log, monkeypatch, tmp_path):
    """Every test fails if it, or a process that it started, turned to an outside address."""
    address_log.write_text("")
    monkeypatch.setenv(watched.LOG, str(address_log))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / ".data"))  # Inspect keeps traces there.
    monkeypatch.chdir(tmp_path)
    yield lambda: set(address_log.read_text().splitlines())
    assert set(address_log.read_text().splitlines()) <= {"127.0.0.1"}


@pytest.fixture(scope="package")
def data(tmp_path_factory):
    write_dataset(folder := tmp_path_factory.mktemp("set"), "small", INSTANCES)
    return folder


@pytest.fixture(scope="package")
def baseline(data, tmp_path_factory):
    """The scripted agent's run on this machine."""
    settings = Settings(agent="integrations.scripted:agent")
    return run_benchmark(settings, tmp_path_factory.mktemp("run"), dataset=load_dataset(data))


@dataclass
class Loopback:
    address: str
    workers: list


@pytest.fixture(scope="package")
def cluster(tmp_path_factory, address_log):
    """Two workers, each in an empty folder of its own. Only they hold WORKER_KEY and OWN_KEY."""
    from distributed import Client, LocalCluster

    workers = []
    watching = {watched.LOG: str(address_log)}
    environment = os.environ | watching | {"WORKER_KEY": "the-workers-key"}
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    options = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --no-nanny --nthreads 1"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(watched.LOG, str(address_log))
        scheduler = LocalCluster(n_workers=0, **local)
    with scheduler:
        address = scheduler.scheduler_address
        try:
            for number in range(2):
                command = watched.command("distributed.cli.dask_worker", address, *options.split())
                folder = tmp_path_factory.mktemp("worker")
                own = {"OWN_KEY": f"the-key-of-worker-{number}"}
                workers.append(subprocess.Popen(command, cwd=folder, env=environment | own))
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(2, timeout=60)
                client.run(software)
                software.cache_clear()
                software()
            assert set(address_log.read_text().splitlines()) == {"127.0.0.1"}
            yield Loopback(address, workers)
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
