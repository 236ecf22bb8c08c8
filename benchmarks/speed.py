"""Time each feature beside its baseline, in one run. Use a quiet machine with two cores or more.

usage: uv run --group benchmarks benchmarks/speed.py [--charts N] [PART...]
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import psutil
from jupyter_client.manager import start_new_kernel

import visaudit
from visaudit.benchmark.dataset import Instance, load_dataset
from visaudit.benchmark.scoring import score_charts, score_code
from visaudit.evidence.table import read_table
from visaudit.sandbox import Script, run

VISAUDIT = [sys.executable, "-m", "visaudit"]
AGG = os.environ | {"MPLBACKEND": "Agg"}
SCRATCH = tempfile.TemporaryDirectory()

Row = tuple[str, str, float, float]
"""What, against what, our seconds, and the baseline's."""


def seconds(action: Callable[..., object], *arguments: object, **options: object) -> float:
    start = time.perf_counter()
    action(*arguments, **options)
    return time.perf_counter() - start


def command(*words: object, folder: Path | None = None, cores: int | None = None) -> None:
    def pin() -> None:
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:cores])

    done = subprocess.run(
        list(map(str, words)),
        cwd=folder,
        env=AGG,
        capture_output=True,
        preexec_fn=pin if cores else None,
    )
    if done.returncode > 1:  # `check` exits with 1 when it has findings.
        sys.exit(done.stderr.decode())


def draw(count: int, flaws: tuple[int, ...] = (1, 2, 3)) -> list[Instance]:
    # plotly's own scripts wait for a browser, which would flatter us.
    instances = [i for i in load_dataset().instances if i.source.library != "plotly"]
    return random.Random(0).sample([i for i in instances if len(i.flaws) in flaws], count)


def new_folder() -> Path:
    return Path(tempfile.mkdtemp(dir=SCRATCH.name))


def laid_out(instance: Instance) -> Path:
    """A folder with a script that no cache has seen."""
    folder = new_folder()
    (folder / "chart.py").write_text(f"{instance.code}\nunseen = {time.time_ns()}\n")
    (folder / "data.csv").write_text(instance.source.table)
    (folder / "summary.txt").write_text(instance.source.summary)
    return folder


@cache
def python_seconds(instance: Instance) -> float:
    return seconds(command, sys.executable, "chart.py", folder=laid_out(instance))


def warm(sample: list[Instance]) -> None:
    for instance in sample[:12]:
        visaudit.read_chart(laid_out(instance) / "chart.py")


def reading(sample: list[Instance]) -> Iterator[Row]:
    warm(sample)
    folders = [laid_out(instance) for instance in sample]
    ours = sum(seconds(visaudit.read_chart, folder / "chart.py") for folder in folders)
    yield "Reading a chart", "python chart.py", ours, sum(map(python_seconds, sample))


def scoring(sample: list[Instance]) -> Iterator[Row]:
    warm(sample)
    first = later = 0.0
    for instance in sample:
        source = instance.source
        task = {"reference": source.code, "initial": instance.code}
        task |= {"table": source.table, "summary": source.summary}
        first += seconds(score_code, f"{source.code}\nunseen = 1\n", **task)
        later += seconds(score_code, f"{source.code}\nunseen = 2\n", **task)
    theirs = sum(map(python_seconds, sample))
    yield "Scoring a submission, drawn once", "python chart.py", later, theirs
    yield (
        "The same, reading the reference and the flawed chart too",
        "python chart.py",
        first,
        theirs,
    )


def episodes(sample: list[Instance]) -> Iterator[Row]:
    def episode(instance: Instance) -> float:
        with visaudit.Episode(instance, pictures=False) as playing:
            return seconds(playing.reset) + seconds(
                playing.step, "execute_python", code=instance.code
            )

    def kernel(instance: Instance) -> float:
        folder, start = laid_out(instance), time.perf_counter()
        manager, client = start_new_kernel(cwd=str(folder), env=AGG, stderr=subprocess.DEVNULL)
        client.execute_interactive(instance.code, output_hook=lambda _: None)
        elapsed = time.perf_counter() - start
        client.stop_channels()
        manager.shutdown_kernel(now=True)
        return elapsed

    warm(sample)
    few = sample[: len(sample) // 2]
    yield (
        "A new episode, up to its first chart",
        "a new Jupyter kernel",
        sum(map(episode, few)),
        sum(map(kernel, few)),
    )


def cpu_seconds(action: Callable[[], object]) -> float:
    """The whole machine's CPU time, since the sandbox's processes are not our children."""
    before = psutil.cpu_times()
    action()
    after = psutil.cpu_times()
    return sum(getattr(after, kind) - getattr(before, kind) for kind in ("user", "nice", "system"))


def runs(sample: list[Instance]) -> Iterator[Row]:
    count = 8 * len(sample)

    def play(cores: int) -> None:
        options = ["--library", "matplotlib,seaborn,pandas", "--limit", count, "--workers", cores]
        command(
            *VISAUDIT, "run", "--agent", "auditor", *options, "--out", new_folder(), cores=cores
        )

    folders = [laid_out(instance) for instance in sample[: len(sample) // 2]]
    theirs = cpu_seconds(lambda: [command(sys.executable, "chart.py", folder=f) for f in folders])
    start = time.perf_counter()
    ours = cpu_seconds(lambda: play(1))
    one_core = time.perf_counter() - start
    yield (
        "An auditor episode with its scoring, CPU",
        "python chart.py",
        ours / count,
        theirs / len(folders),
    )
    yield "A run on 2 cores", "1 core", seconds(play, 2), one_core


def auditing(sample: list[Instance]) -> Iterator[Row]:
    """Medians, from a cold start."""
    evidence = ["chart.py", "--data", "data.csv", "--summary", "summary.txt"]
    three = draw(len(sample), flaws=(3,))
    for what, name, charts in (("check", "check", sample), ("fix, three flaws", "fix", three)):
        times = [seconds(command, *VISAUDIT, name, *evidence, folder=laid_out(i)) for i in charts]
        ratio = statistics.median(t / python_seconds(i) for t, i in zip(times, charts, strict=True))
        theirs = statistics.median(map(python_seconds, charts))
        yield f"visaudit {what}, cold", "python chart.py", ratio * theirs, theirs


def helping(_: list[Instance]) -> Iterator[Row]:
    ours, theirs = (
        statistics.median(seconds(command, *words) for _ in range(7))
        for words in ([*VISAUDIT, "--help"], [sys.executable, "-c", "import matplotlib.pyplot"])
    )
    yield "visaudit --help", "import matplotlib.pyplot", ours, theirs


def growth(_: list[Instance]) -> Iterator[Row]:
    """A large input against a tenth of it: 0.1x is time in step with size."""

    def chart(code: str, size: int) -> float:
        header = f"import numpy as np, matplotlib.pyplot as plt; n = {size}; y = np.random.rand(n)"
        start = time.perf_counter()
        right, wrong = (run(Script(f"{header}\ny[3] *= {k}\n{code}")).chart for k in (1, 3))
        score_charts(right, reference=right, initial=wrong, table="y\n1\n", summary="")
        return time.perf_counter() - start

    def table(rows: int) -> float:
        path = new_folder() / "data.csv"
        path.write_text(
            "shop,day,sales\n" + "".join(f"s{i % 9},{i},{i % 97}.5\n" for i in range(rows))
        )
        return seconds(read_table, path)

    panels = "for i in range(n): plt.subplot(n // 4, 4, i + 1).plot(y * i)"
    chart("plt.plot(y)", 10)
    yield (
        "Reading and scoring 100,000 points",
        "10,000",
        chart("plt.plot(y)", 10**5),
        chart("plt.plot(y)", 10**4),
    )
    yield "Reading and scoring 36 panels", "4", chart(panels, 36), chart(panels, 4)
    yield "Reading a table of 1,000,000 rows", "100,000", table(10**6), table(10**5)


PARTS = {
    part.__name__: part for part in (reading, scoring, episodes, runs, auditing, helping, growth)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--charts", type=int, default=24)
    options = parser.parse_args()
    sample = draw(options.charts)
    print("| What | Against | Ours (s) | Baseline (s) | Times faster |\n|---|---|---|---|---|")
    for name in options.parts or PARTS:
        for what, against, ours, theirs in PARTS[name](sample):
            print(
                f"| {what} | {against} | {ours:.2f} | {theirs:.2f} | {theirs / ours:.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
