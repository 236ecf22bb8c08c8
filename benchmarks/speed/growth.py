"""Time and peak memory on a large input, against a tenth of it. 10× is in step with the size."""

from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path

from charts import EVIDENCE, daily_sales, folder_of, sample, totals
from msgspec.structs import replace
from timing import Bench, Row, duration, new_folder, times

from visaudit.benchmark.dataset import write_dataset
from visaudit.benchmark.runs import Run

CHECK = f"check chart.py {EVIDENCE}"
_TABLE = 'import matplotlib.pyplot as plt, pandas as pd\nframe = pd.read_csv("data.csv")\n'
_SERIES = """plt.plot(frame["day"], frame["sales"])
plt.title("Daily Sales")
plt.savefig("chart.png")"""
_PANELS = """shops = frame.groupby("shop")
fig, axes = plt.subplots(len(shops) // 4, 4, figsize=(12, len(shops) / 2))
for ax, (shop, own) in zip(axes.flat, shops):
    ax.plot(own["day"], own["sales"])
    ax.set_title(shop)
fig.suptitle("Daily Sales")
fig.savefig("chart.png")"""


def growth(bench: Bench) -> Iterator[Row]:
    def tenth_and_all(size: int) -> list[int]:
        return [bench.large(size, least=100) // 10, bench.large(size, least=100)]

    def row(what: str, line: str, sizes: list[int], folders: list[Path]) -> Row:
        small, large = (bench.visaudit(line, folder=folder) for folder in folders)
        return {
            "Large input": what.format(f"{sizes[1]:,}"),
            "Against": f"{sizes[0]:,}",
            "Time": duration(large.seconds),
            "Growth in time": times(large.seconds, small.seconds),
            "Peak memory": f"{large.megabytes:,.0f} MB",
            "Growth in memory": times(large.megabytes, small.megabytes),
        }

    for what, sizes, code, table in (
        ("a table of {} rows", tenth_and_all(10**6), totals(), lambda n: daily_sales(n, 9)),
        ("a series of {} points", tenth_and_all(10**5), _TABLE + _SERIES, daily_sales),
        ("a figure of {} panels", [4, 36], _TABLE + _PANELS, lambda n: daily_sales(30 * n, n)),
    ):
        yield row(f"`check`: {what}", CHECK, sizes, [folder_of(code, table(n)) for n in sizes])

    sizes = tenth_and_all(22_000)
    folders = [_data_set(size) for size in sizes]
    yield row("`run`: {} episodes", "run --agent oracle --dataset set --out run", sizes, folders)
    assert [Run(folder / "run").completed for folder in folders] == sizes
    yield row("`report` on those {}", "report run", sizes, folders)
    pages = "report run --dataset set --html pages --no-pictures"
    yield row("`report --html` on those {}", pages, sizes, folders)


def _data_set(size: int) -> Path:
    """Every instance is played, scored and stored. They share ten charts, which are read once."""
    shared = enumerate(islice(cycle(sample(10)), size))
    instances = [
        replace(
            each, id=f"i{number}", source=replace(each.source, id=f"s{number // 30}-{number % 10}")
        )
        for number, each in shared
    ]
    write_dataset((folder := new_folder()) / "set", "generated", instances)
    return folder
