"""Play the same episodes with the tests' scripted agent, through each way in, from a cold start."""

import logging
import os
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from timing import TESTS, Bench, Row, beside, duration, installed, new_folder

from visaudit.benchmark.dataset import load_dataset, write_dataset
from visaudit.benchmark.episode import Rules
from visaudit.benchmark.runs import Selection

EPISODES = 32
AGENT, MODEL = "`run --agent`", "`run --model`, on loopback"
# Its function among the tests' ways, what it needs, and its baseline.
WAYS = {
    AGENT: ("by_cli", "visaudit", AGENT),
    "`run_benchmark`": ("by_python", "visaudit", AGENT),
    "`export` and `submit`": ("by_folders", "visaudit", AGENT),
    "MCP, with its client": ("by_mcp", "mcp", AGENT),
    "Gymnasium": ("by_gymnasium", "gymnasium", AGENT),
    "Dask, on two workers that are up": ("by_cli", "distributed", AGENT),
    MODEL: ("by_model", "visaudit", MODEL),
    "Dask, with that model": ("by_model", "distributed", MODEL),
    "Inspect": ("by_inspect", "inspect_ai", MODEL),
}
_PLAY = """import sys
from integrations import ways
verdicts = getattr(ways, sys.argv[1])(*sys.argv[3:])
assert sum(map(bool, verdicts.values())) == int(sys.argv[2])"""


def ways(bench: Bench) -> Iterator[Row]:
    sets = {count: _data_set(count) for count in (2, bench.large(EPISODES, least=3))}
    seconds = {}
    for label, (function, needs, baseline) in WAYS.items():
        if not installed(label, needs):
            continue
        row = {"Way in": label, "Against": baseline * (baseline != label)}
        for count, data in sets.items():
            with ExitStack() as stack:
                more = [f"--scheduler {_cluster(stack)}"] if needs == "distributed" else []
                seconds[label, count] = _play(bench, function, count, data, *more)
            ours, theirs = seconds[label, count], seconds[baseline, count]
            row[f"{count} episodes"] = duration(ours) if baseline == label else beside(ours, theirs)
        yield row


def _play(bench: Bench, *arguments: object) -> float:
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), TESTS]))
    # Inspect keeps traces in the user's data folder.
    places = {"PYTHONPATH": path, "XDG_DATA_HOME": str(new_folder())}
    costs = []
    with_workers = bench.call(lambda: costs.append(bench.python("-c", _PLAY, *arguments, **places)))
    return with_workers if bench.cpu else costs[0].seconds


def _data_set(count: int) -> Path:
    selection = Selection(library=("matplotlib",), split=("train",), limit=count)
    write_dataset(folder := new_folder(), "sample", selection.choose(load_dataset(), Rules()))
    return folder


def _cluster(stack: ExitStack) -> str:
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": True}
    cluster = LocalCluster(n_workers=2, silence_logs=logging.CRITICAL, **local)
    return stack.enter_context(cluster).scheduler_address
