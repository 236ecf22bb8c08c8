"""Read other people's scripts, such as a library's example gallery.

usage: python benchmarks/galleries.py FOLDER... [--read-only]
"""

import re
import sys
from collections import Counter
from pathlib import Path

from visaudit.sandbox import Depth, Limits, SandboxError, Script, run

NEEDS_NETWORK = re.compile(r"urlopen|load_dataset|https?://\S+\.(csv|json)|data\.\w+\.url")
LIMITS = Limits(seconds=20)


def verdict(path: Path, draw: bool) -> tuple[str, str]:
    script = Script.load(path)
    if NEEDS_NETWORK.search(script.code):
        return "needs a network", ""
    try:
        read = run(script, limits=LIMITS)
        drawn = run(script, Depth.DRAW, limits=LIMITS) if draw or read.error else read
    except SandboxError as error:
        return "our crash", " ".join(str(error).split())[-300:]
    if drawn.error:
        return "fails here", str(drawn.error)[:120]
    if not drawn.charts:
        return "draws no data chart", ""
    if [c.properties() for c in read.charts] != [c.properties() for c in drawn.charts]:
        return "differs when drawn", str(read.error or "")
    unread = sorted({mark for chart in read.charts for mark in chart.unread})
    return ("has unread marks", ", ".join(unread)) if unread else ("read whole", "")


def main() -> None:
    for folder in (Path(name) for name in sys.argv[1:] if not name.startswith("--")):
        counts: Counter[str] = Counter()
        for path in sorted(folder.rglob("*.py")):
            result, detail = verdict(path, draw="--read-only" not in sys.argv)
            counts[result] += 1
            if detail or result == "differs when drawn":
                print(f"{result}: {path.relative_to(folder)}: {detail}", flush=True)
        print(folder.name, dict(counts.most_common()))


if __name__ == "__main__":
    main()
