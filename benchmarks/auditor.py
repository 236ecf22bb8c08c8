"""Time `visaudit check` and `visaudit fix` from a cold start, against `python chart.py`.

usage: python benchmarks/auditor.py [SAMPLE]

It takes a seeded sample of the matplotlib, seaborn and pandas charts in sources/. `check` gets the
correct script, and `fix` the same with three injected flaws. Every command is a new process.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from visaudit.benchmark.dataset import Instance, load_dataset

TARGETS = {"check": 1.2, "fix": 2.0}
LIBRARIES = ("matplotlib", "seaborn", "pandas")
EVIDENCE = ("--data", "data.csv", "--summary", "summary.txt")


def sample(size: int) -> list[Instance]:
    """The bundled set holds the sources with their flaws already injected."""
    triples = {
        instance.source.id: instance
        for instance in load_dataset().instances
        if len(instance.flaws) == 3 and instance.source.library in LIBRARIES
    }
    return random.Random(0).sample(list(triples.values()), min(size, len(triples)))


def seconds(folder: Path, *arguments: str) -> float:
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, *arguments],
        cwd=folder,
        env=os.environ | {"MPLBACKEND": "agg"},
        capture_output=True,
        text=True,
    )
    if done.returncode > (arguments[0] == "-m") or "Traceback" in done.stderr:
        sys.exit(f"{' '.join(arguments)} failed:\n{done.stderr}")
    return time.perf_counter() - start


def timings(instance: Instance) -> Iterator[float]:
    source = instance.source
    files = {"chart.py": source.code, "flawed.py": instance.code}
    files |= {"data.csv": source.table, "summary.txt": source.summary}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, text in files.items():
            (folder / file).write_text(text, encoding="utf-8")
        yield seconds(folder, "chart.py")
        yield seconds(folder, "-m", "visaudit", "check", "chart.py", *EVIDENCE)
        yield seconds(folder, "-m", "visaudit", "fix", "flawed.py", *EVIDENCE)


def main(size: int = 20) -> bool:
    instances = sample(size)
    list(timings(instances[0]))  # Font caches and bytecode are made once, not at each start.
    plain, *ours = zip(*map(timings, instances), strict=True)
    print(f"python chart.py  {median(plain):.2f} s, the median of {len(plain)} charts")
    missed = False
    for (command, target), times in zip(TARGETS.items(), ours, strict=True):
        ratio = median(own / base for own, base in zip(times, plain, strict=True))
        print(f"visaudit {command:7} {median(times):.2f} s, {ratio:.2f} times (target {target})")
        missed |= ratio > target
    return missed


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:2])))
