"""Read, check and fix a chart of each plotting library, through each interface."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from anyio.from_thread import start_blocking_portal
from charts import EVIDENCE, daily_sales, folder_of
from goals import warm
from timing import SCRATCH, Bench, Row, beside, duration, installed, medians

import visaudit

POINTS = 5000  # Altair takes no more.
_TABLE = 'import pandas as pd\nframe = pd.read_csv("data.csv")\n'
# Each has a wrong title. plotly and Altair save a page, as a picture would flatter us.
SCRIPTS = {
    "matplotlib": """import matplotlib.pyplot as plt
plt.plot(frame["day"], frame["sales"])
plt.title("Weekly Costs")
plt.savefig("chart.png")""",
    "seaborn": """import seaborn as sns
ax = sns.lineplot(frame, x="day", y="sales")
ax.set_title("Weekly Costs")
ax.figure.savefig("chart.png")""",
    "pandas": """ax = frame.plot(x="day", y="sales", title="Weekly Costs")
ax.figure.savefig("chart.png")""",
    "plotly": """import plotly.express as px
fig = px.line(frame, x="day", y="sales", title="Weekly Costs")
fig.write_html("chart.html", include_plotlyjs=False)""",
    "altair": """import altair as alt
alt.Chart(frame, title="Weekly Costs").mark_line().encode(x="day", y="sales").save("chart.html")""",
    "plotnine": """from plotnine import aes, geom_line, ggplot, labs
plot = ggplot(frame, aes("day", "sales")) + geom_line() + labs(title="Weekly Costs")
plot.save("chart.png")""",
}

Way = Callable[[str, Path], object]
"""Does a feature, by its name, to the chart in a folder."""


def libraries(bench: Bench) -> Iterator[Row]:
    with ExitStack() as stack:
        by_mcp = _mcp(stack) if installed("MCP", "mcp") else None
        warm()
        for library, code in SCRIPTS.items():
            for points in (12, bench.large(POINTS)) if installed(library, library) else ():
                new = partial(folder_of, _TABLE + code, daily_sales(points))
                for feature in ("read", "check", "fix"):
                    about = {"Library": library, "Points": f"{points:,}", "Feature": feature}
                    yield about | _cells(bench, feature, new, by_mcp if feature != "read" else None)


def _cells(bench: Bench, feature: str, new: Callable[[], Path], by_mcp: Way | None) -> Row:
    def warmed(way: Way) -> float:
        """The first of the three may have a library to load."""
        return medians([bench.call(partial(way, feature, new()))] for _ in range(3))[0]

    theirs = bench.chart(new())
    cold = bench.visaudit(f"{feature} chart.py {EVIDENCE * (feature != 'read')}", folder=new())
    return {
        "`python chart.py`": duration(theirs),
        "Command, cold": beside(cold.seconds, theirs),
        "Python, warm": beside(warmed(_by_python), theirs),
        "MCP, warm": beside(by_mcp and warmed(by_mcp), theirs),
    }


def _paths(folder: Path) -> dict[str, str]:
    names = {"script": "chart.py", "data": "data.csv", "summary": "summary.txt"}
    return {key: str(folder / name) for key, name in names.items()}


def _by_python(feature: str, folder: Path) -> None:
    script, *evidence = _paths(folder).values()
    if feature == "read":
        assert visaudit.read_chart(script).panels
    elif feature == "check":
        assert visaudit.check(script, *evidence).findings
    else:
        assert visaudit.fix(script, *evidence).changed


def _mcp(stack: ExitStack) -> Way:
    from mcp import Client, StdioServerParameters

    arguments = ["-m", "visaudit", "mcp", "audit", "--root", SCRATCH.name]
    server = Client(StdioServerParameters(command=sys.executable, args=arguments))
    portal = stack.enter_context(start_blocking_portal())
    client = stack.enter_context(portal.wrap_async_context_manager(server))

    def call(feature: str, folder: Path) -> None:
        result = portal.call(client.call_tool, feature, _paths(folder))
        assert not result.is_error, result

    return call
