"""The rows that have a goal.

A pause lets the sandbox prepare its next fork, which would flatter us. So warm work runs straight
through, with half of its baseline before and half after. Cold commands take turns with theirs.
"""

import statistics
import subprocess
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from typing import TypeVar

import psutil
from charts import EVIDENCE, laid_out, sample, unseen
from timing import AGG, Bench, Row, duration, installed, medians, new_folder, times

import visaudit
from visaudit.benchmark.dataset import Instance
from visaudit.benchmark.scoring import score_code

T = TypeVar("T")
PYTHON = "`python chart.py`"


def row(what: str, against: str, ours: float, theirs: float, goal: str = "") -> Row:
    faster = ours < theirs and not goal.endswith("as long")
    return {
        "What": what,
        "Against": against,
        "Ours": duration(ours),
        "Baseline": duration(theirs),
        "Measured": f"{times(theirs, ours)} faster" if faster else f"{times(ours, theirs)} as long",
        "Goal": goal,
    }


def around(
    ours: Callable[[], T], baseline: Callable[[Instance], float], charts: Sequence[Instance]
) -> tuple[T, float]:
    """What ours gives, and the baseline's mean."""
    before = sum(map(baseline, charts[::2]))
    result = ours()
    return result, (before + sum(map(baseline, charts[1::2]))) / len(charts)


def warm() -> None:
    """Read other charts, until the sandbox has loaded their libraries and tuned itself."""
    for instance in sample(60, seed=1):
        visaudit.read_chart(laid_out(instance) / "chart.py")


def reading(bench: Bench) -> Iterator[Row]:
    charts = sample(bench.charts)
    scripts = [laid_out(instance) / "chart.py" for instance in charts]

    def read() -> float:
        warm()
        return bench.call(lambda: list(map(visaudit.read_chart, scripts))) / len(charts)

    ours, theirs = around(read, lambda instance: bench.chart(laid_out(instance)), charts)
    yield row("Reading a chart", PYTHON, ours, theirs, "25× faster")


def scoring(bench: Bench) -> Iterator[Row]:
    charts = sample(bench.charts)

    def once(instance: Instance) -> float:
        source = instance.source
        task = {"reference": source.code, "initial": instance.code}
        task |= {"table": source.table, "summary": source.summary}
        return bench.call(partial(score_code, unseen(source.code), **task))

    def twice() -> Iterator[float]:
        warm()
        return map(statistics.mean, zip(*[(once(i), once(i)) for i in charts], strict=True))

    (first, later), theirs = around(twice, lambda i: bench.chart(laid_out(i)), charts)
    yield row("Scoring a submission, drawn once", PYTHON, later, theirs, "12× faster")
    yield row("The same, reading the reference and the flawed chart too", PYTHON, first, theirs)


def episodes(bench: Bench) -> Iterator[Row]:
    if not installed("episodes", "ipykernel"):
        return
    from jupyter_client.manager import start_new_kernel

    charts = sample(bench.charts)
    few = charts[: len(charts) // 2]

    def episode(instance: Instance) -> float:
        with visaudit.Episode(instance, pictures=False) as playing:
            step = partial(playing.step, "execute_python", code=instance.code)
            return bench.call(playing.reset) + bench.call(step)

    def play() -> float:
        warm()
        return statistics.mean(map(episode, few))

    def kernel(instance: Instance) -> float:
        folder = str(laid_out(instance))

        def draw() -> None:
            manager, client = start_new_kernel(cwd=folder, env=AGG, stderr=subprocess.DEVNULL)
            afterwards.callback(manager.shutdown_kernel, now=True)
            afterwards.callback(client.stop_channels)
            client.execute_interactive(instance.code, output_hook=lambda _: None)

        with ExitStack() as afterwards:
            return bench.call(draw)

    what = "A new episode, up to its first chart"
    yield row(what, "A new Jupyter kernel", *around(play, kernel, few), "10× faster")


def runs(bench: Bench) -> Iterator[Row]:
    charts, count = sample(bench.charts)[: bench.charts // 2], 8 * bench.charts

    def with_cpu(action: Callable[[], float]) -> tuple[float, float]:
        """Its seconds, and the CPU time of the whole machine meanwhile, unless that is busy."""
        before, seconds, after = psutil.cpu_times(), action(), psutil.cpu_times()
        spent = (getattr(after, k) - getattr(before, k) for k in ("user", "nice", "system"))
        return seconds, seconds if bench.cpu else sum(spent)

    def play(cores: int) -> float:
        options = f"--library matplotlib,seaborn,pandas --limit {count} --workers {cores}"
        line = f"run --agent auditor {options} --out {new_folder()}"
        return bench.visaudit(line, cores=cores).seconds

    def python(instance: Instance) -> float:
        return with_cpu(partial(bench.chart, laid_out(instance)))[1]

    (one_core, cpu), theirs = around(lambda: with_cpu(partial(play, 1)), python, charts)
    yield row("An auditor episode with its scoring, CPU", PYTHON, cpu / count, theirs, "2× faster")
    if not bench.cpu:
        yield row("A run on 2 cores", "1 core", play(2), one_core, "1.8× faster")


def helping(bench: Bench) -> Iterator[Row]:
    code = "import matplotlib.pyplot"
    rounds = (
        (bench.visaudit("--help").seconds, bench.python("-c", code).seconds) for _ in range(7)
    )
    yield row("`visaudit --help`", f"`{code}`", *medians(rounds), "3× faster")


def auditing(bench: Bench) -> Iterator[Row]:
    def both(name: str, instance: Instance) -> tuple[float, float]:
        ours = bench.visaudit(f"{name} chart.py {EVIDENCE}", folder=laid_out(instance)).seconds
        theirs = bench.chart(laid_out(instance))
        return ours / theirs, theirs

    for name, more, flaws, goal in (
        ("check", "", (1, 2, 3), "1.2× as long"),
        ("fix", " with three flaws", (3,), "2× as long"),
    ):
        ratio, theirs = medians(both(name, each) for each in sample(bench.charts, flaws))
        what = f"`visaudit {name}`{more}, from a cold start (median)"
        yield row(what, PYTHON, ratio * theirs, theirs, goal)
