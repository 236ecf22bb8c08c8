"""The charts that are timed: samples of the bundled set, and made-up ones of any size."""

import random
import time
from pathlib import Path

from timing import new_folder

from visaudit.benchmark.dataset import Instance, load_dataset

EVIDENCE = "--data data.csv --summary summary.txt"
SUMMARY = 'A chart titled "Daily Sales".'


def sample(count: int, flaws: tuple[int, ...] = (1, 2, 3), seed: int = 0) -> list[Instance]:
    # plotly's own scripts wait for a browser, which would flatter us.
    instances = [i for i in load_dataset().instances if i.source.library != "plotly"]
    return random.Random(seed).sample([i for i in instances if len(i.flaws) in flaws], count)


def unseen(code: str) -> str:
    """A script that no cache has seen."""
    return f"{code}\nunseen = {time.time_ns()}\n"


def folder_of(code: str, table: str, summary: str = SUMMARY) -> Path:
    return new_folder({"chart.py": unseen(code), "data.csv": table, "summary.txt": summary})


def laid_out(instance: Instance) -> Path:
    return folder_of(instance.code, instance.source.table, instance.source.summary)


def daily_sales(rows: int, shops: int = 1) -> str:
    """A long table, in which each shop has a row for each day."""
    chance = random.Random(0)
    lines = (
        f"Shop {row % shops + 1},{row // shops},{chance.uniform(10, 99):.2f}\n"
        for row in range(rows)
    )
    return "shop,day,sales\n" + "".join(lines)


def totals(reading: str = 'read_csv("data.csv")') -> str:
    """A bar for each shop."""
    return f"""\
import matplotlib.pyplot as plt
import pandas as pd

sales = pd.{reading}.groupby("shop")["sales"].sum()
plt.bar(sales.index, sales)
plt.title("Daily Sales")
plt.savefig("chart.png")
"""
