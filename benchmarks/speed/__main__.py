"""Time each feature beside its baseline, in one run, and print Markdown tables.

Use a quiet Linux machine with two cores or more. With no PART, it times the goals.
"""

import argparse
from collections.abc import Iterable
from itertools import chain

import commands
import goals
import growth
import libraries
import reports
import table_formats
import ways_in
from timing import Bench, Row

GOALS = [goals.reading, goals.scoring, goals.episodes, goals.runs, goals.helping, goals.auditing]
OTHERS = [
    libraries.libraries,
    table_formats.formats,
    ways_in.ways,
    commands.commands,
    reports.reports,
    growth.growth,
]
PARTS = {part.__name__: [part] for part in GOALS + OTHERS} | {"goals": GOALS, "all": GOALS + OTHERS}


def print_tables(rows: Iterable[Row]) -> None:
    """A new table starts wherever the columns change."""
    columns: list[str] = []
    for row in rows:
        if list(row) != columns:
            columns = list(row)
            print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
        print(f"| {' | '.join(row.values())} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser("python benchmarks/speed", description=__doc__)
    option = parser.add_argument
    option("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    option("--charts", type=int, default=40, metavar="N", help="the goals' sample")
    option("--shrink", type=int, default=1, metavar="N", help="divide the large inputs by this")
    option("--cpu", action="store_true", help="CPU time, for a machine that is busy")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"no part {unknown.pop()!r}: choose from {', '.join(PARTS)}")
    if options.charts < 2 or options.shrink < 1:
        parser.error("--charts is at least 2, and --shrink at least 1")
    bench = Bench(options.charts, options.shrink, options.cpu)
    parts = [part for name in options.parts or ["goals"] for part in PARTS[name]]
    print_tables(chain.from_iterable(part(bench) for part in parts))


if __name__ == "__main__":
    main()
