"""Time each way in against the command line, on the same episodes and the same agent.

usage: python benchmarks/ways_in.py [EPISODES]

Each starts cold in a new process, as a user's would; the Dask cluster is already up.
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1] / "tests"
sys.path.insert(0, str(TESTS))

from integrations import scripted, ways  # noqa: E402
from loopback import serve  # noqa: E402

from visaudit.benchmark.dataset import load_dataset, write_dataset  # noqa: E402
from visaudit.benchmark.episode import Rules  # noqa: E402
from visaudit.benchmark.runs import Selection  # noqa: E402


def by_cli_with_a_model(data: Path) -> None:
    with serve(scripted.model) as server:
        ways.visaudit(f"run --model any --base-url {server.url} --dataset {data} --out out")


def timed(folder: Path, name: str, *arguments: str) -> float:
    started = time.perf_counter()
    subprocess.run(
        [sys.executable, Path(__file__).resolve(), name, folder / "set", *arguments],
        cwd=tempfile.mkdtemp(dir=folder),
        check=True,
        capture_output=True,
    )
    return time.perf_counter() - started


def main(episodes: int) -> None:
    from distributed import LocalCluster

    selection = Selection(library=("matplotlib",), split=("train",), limit=episodes)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    with tempfile.TemporaryDirectory() as name, LocalCluster(n_workers=2, **local) as cluster:
        write_dataset(Path(name, "set"), "sample", selection.choose(load_dataset(), Rules()))
        seconds = partial(timed, Path(name))
        for label, way, baseline in [
            ("export and submit", ["by_folders"], "by_cli"),
            ("MCP", ["by_mcp"], "by_cli"),
            ("Gymnasium", ["by_gymnasium"], "by_cli"),
            ("Dask", ["by_cli", f"--scheduler {cluster.scheduler_address}"], "by_cli"),
            ("Inspect", ["by_inspect"], "by_cli_with_a_model"),
        ]:
            base, own = seconds(baseline), seconds(*way)
            print(
                f"{label:18} {own:5.1f} s  {baseline:20} {base:5.1f} s  {own / base:.2f}x",
                flush=True,
            )


if __name__ == "__main__":
    if len(sys.argv) > 2:
        (vars(ways) | globals())[sys.argv[1]](Path(sys.argv[2]), *sys.argv[3:])
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 12)
