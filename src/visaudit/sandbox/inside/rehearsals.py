"""Small charts that the server draws to fill its libraries' caches. They leave no other trace."""

import warnings
from contextlib import suppress

from visaudit.readers.depth import Depth

SCRIPTS = {
    "matplotlib": """
import datetime, matplotlib.pyplot as plt, numpy as np
figure, axes = plt.subplots(2, 3, figsize=(4, 3))
a, b, c, d, e, f = axes.flat
a.bar_label(a.bar(["a", "b"], [1, 2], yerr=[1, 1], label="a"))
a.twinx().plot([0, 1], [1, 2], "o--")
a.legend()
a.set(title="Title", xlabel="x", ylabel="y")
b.scatter([1, 2], [1, 2], s=[9, 16])
b.fill_between([1, 2], [1, 2])
b.annotate("note", (1, 1), (2, 2), arrowprops={}, weight="bold")
c.pie([1, 2], labels=["a", "b"], autopct="%d")
d.boxplot(np.arange(9))
figure.colorbar(e.imshow([[1, 2]]))
f.plot([datetime.date(2020, 1, 1), datetime.date(2020, 2, 1)], [1, 2])
""",
    "pandas": """
import io, pandas as pd
table = pd.read_csv(io.StringIO("day,k,v\\n2020-01-01,a,1\\n2020-01-02,b,2"), parse_dates=["day"])
table.pivot(index="day", columns="k", values="v").reset_index().melt("day").to_string()
table.groupby("k")[["v"]].sum().sort_values("v").plot.bar()
""",
    "seaborn": """
import matplotlib.pyplot as plt, pandas as pd, seaborn as sns
table = pd.DataFrame({"k": list("aabb"), "x": [1, 2, 1, 2], "v": [1.0, 2, 3, 4]})
_, (a, b) = plt.subplots(2)
sns.barplot(table, x="k", y="v", hue="x", ax=a)
sns.lineplot(table, x="x", y="v", hue="k", ax=b)
""",
    "plotly": """
import plotly.graph_objects as go
figure = go.Figure([go.Bar(y=[1], marker_color="red"), go.Scatter(y=[1], line_dash="dot")])
figure.update_layout(title="t", xaxis_title="x", yaxis_title="y", legend_title="l")
figure.update_layout(template="plotly_white").add_annotation(text="a").show()
""",
    "plotly.express": """
import plotly.express as px
table = {"k": ["a", "b"], "v": [1, 2]}
px.bar(table, x="k", y="v", color="k", title="t").show()
px.line(table, x="k", y="v", color="k").show()
""",
    # Nothing is shown: that would start vl-convert's threads, which no fork survives.
    "altair": """
import altair as alt, pandas as pd
chart = alt.Chart(pd.DataFrame({"k": ["a"], "v": [1]}), title="t").mark_bar(clip=True)
chart.encode(x="k", y=alt.Y("v").title("v").scale(domain=[0, 1]), color="k").to_dict()
raise SystemExit
""",
    "plotnine": """
import pandas as pd, plotnine as p9
plot = p9.ggplot(pd.DataFrame({"k": ["a", "b"], "v": [1, 2]}), p9.aes("k", "v", fill="k"))
(plot + p9.geom_col() + p9.geom_point() + p9.labs(title="t")).draw()
""",
}


def perform(library: str) -> None:
    import matplotlib.pyplot as plt
    from matplotlib import font_manager

    from visaudit.readers import watch

    code = SCRIPTS[library]
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            suppress(watch.ReaderError, SystemExit),
            plt.rc_context(),
            watch.Watch("rehearsal", code, Depth.DRAW) as watcher,
        ):
            exec(compile(code, "rehearsal", "exec"), {})
            watcher.finish()
    finally:
        plt.close("all")
        # Or every fork would close these fonts for itself.
        font_manager._get_font.cache_clear()  # type: ignore[attr-defined]
