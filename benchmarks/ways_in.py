"""Time each way in against the command line, on the same episodes and the same agent.

usage: python benchmarks/ways_in.py [EPISODES]

Each starts cold in a new process, as a user's would; the Dask cluster is already up.
CPU time counts every process, the sandbox's and the workers' too. It needs Linux.
"""

import ctypes
import logging
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import psutil

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path.insert(0, str(TESTS))

from integrations import scripted, ways  # noqa: E402
from loopback import serve  # noqa: E402

from visaudit.benchmark.dataset import load_dataset, write_dataset  # noqa: E402
from visaudit.benchmark.episode import Rules  # noqa: E402
from visaudit.benchmark.runs import Selection  # noqa: E402

SET_CHILD_SUBREAPER = 36


def by_cli_with_a_model(data: Path) -> None:
    with serve(scripted.model) as server:
        ways.visaudit(f"run --model any --base-url {server.url} --dataset {data} --out out")


def clocks() -> tuple[float, float]:
    own = psutil.Process()
    cpu = sum(sum(each.cpu_times()[:4]) for each in [own, *own.children(recursive=True)])
    return time.perf_counter(), cpu


def timed(folder: Path, name: str, *arguments: str) -> list[float]:
    before = clocks()
    subprocess.run(
        [sys.executable, Path(__file__).resolve(), name, folder / "set", *arguments],
        cwd=tempfile.mkdtemp(dir=folder),
        check=True,
        capture_output=True,
    )
    return [end - start for start, end in zip(before, clocks(), strict=True)]


def main(episodes: int) -> None:
    from distributed import LocalCluster

    ctypes.CDLL(None).prctl(SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # A sandbox outlives its client.
    selection = Selection(library=("matplotlib",), split=("train",), limit=episodes)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    with tempfile.TemporaryDirectory() as name:
        write_dataset(Path(name, "set"), "sample", selection.choose(load_dataset(), Rules()))
        seconds = partial(timed, Path(name))
        agent, model = seconds("by_cli"), seconds("by_cli_with_a_model")
        show("run --agent", agent, agent)
        show("export and submit", seconds("by_folders"), agent)
        show("MCP", seconds("by_mcp"), agent)
        show("Gymnasium", seconds("by_gymnasium"), agent)
        with LocalCluster(n_workers=2, silence_logs=logging.CRITICAL, **local) as cluster:
            show("Dask", seconds("by_cli", f"--scheduler {cluster.scheduler_address}"), agent)
        show("run --model", model, model)
        show("Inspect", seconds("by_inspect"), model)


def show(label: str, own: list[float], base: list[float]) -> None:
    wall, cpu = (f"{a:5.1f} s, {a / b:.2f}x" for a, b in zip(own, base, strict=True))
    print(f"{label:18} clock {wall}   CPU {cpu}", flush=True)


if __name__ == "__main__":
    if len(sys.argv) > 2:
        (vars(ways) | globals())[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 12)
