"""Check a chart of totals against its table, in each format. The script reads the same file."""

import io
from collections.abc import Iterator
from functools import partial

from charts import daily_sales, folder_of, totals
from timing import Bench, Row, beside, duration, installed, medians

import visaudit

_EUROPEAN = {"sep": ";", "decimal": ","}
_UTF_16 = {"sep": "\t", "encoding": "utf-16"}
# The file, pandas' name for its format and its options, what it needs, and a large size.
FORMATS = {
    "CSV": ("sales.csv", "csv", {}, "pandas", 200_000),
    "Semicolons and decimal commas": ("sales.csv", "csv", _EUROPEAN, "pandas", 200_000),
    "Tabs, in UTF-16": ("sales.txt", "csv", _UTF_16, "pandas", 200_000),
    "Parquet": ("sales.parquet", "parquet", {}, "pyarrow", 200_000),
    "xlsx": ("sales.xlsx", "excel", {}, "openpyxl", 20_000),
}


def formats(bench: Bench) -> Iterator[Row]:
    import pandas as pd

    for label, (name, kind, options, needs, large) in FORMATS.items():
        for rows in (100, bench.large(large)) if installed(label, needs) else ():
            folder = folder_of(totals(f"read_{kind}({name!r}, **{options})"), "")
            frame = pd.read_csv(io.StringIO(daily_sales(rows, shops=9)))
            getattr(frame, f"to_{kind}")(folder / name, index=False, **options)
            theirs = bench.chart(folder)
            cold = bench.visaudit(f"check chart.py --data {name}", folder=folder)
            check = partial(visaudit.assert_faithful, folder / "chart.py", folder / name)
            [warm] = medians([bench.call(check)] for _ in range(3))
            yield {
                "Table": label,
                "Rows": f"{rows:,}",
                "`python chart.py`": duration(theirs),
                "`check`, cold": beside(cold.seconds, theirs),
                "Python, warm": beside(warm, theirs),
            }
