"""Each correct script is left alone, and each slip in it is found and put right."""

from functools import cache

import pytest

import visaudit
from visaudit.benchmark.scoring import score_charts
from visaudit.sandbox import Script, run

WIDE = """\
month,north_t,south_t,coast_t,staff
Jan,412,731,158,9
Feb,380,802,131,9
Mar,455,764,97,11
Apr,517,690,64,12
May,493,845,43,12
"""
ROWS = [line.split(",") for line in WIDE.splitlines()[1:]]
LONG = "depot,month,tonnes\n" + "".join(
    f"{depot},{row[0]},{row[index]}\n"
    for index, depot in enumerate(["North", "South", "Coast"], 1)
    for row in ROWS
)
SUMMARY = "Grit used by North (blue), South (red) and Coast (green), with staff left off."
HEAD = "import matplotlib.pyplot as plt\nimport numpy as np\nimport pandas as pd\n"
INLINE = """\
months = ["Jan", "Feb", "Mar", "Apr", "May"]
north = [412, 380, 455, 517, 493]
south = [731, 802, 764, 690, 845]
coast = [158, 131, 97, 64, 43]
"""
COAST = "coast = [158, 131, 97, 64, 43]\n"
SOUTH = "south = [731, 802, 764, 690, 845]\n"
SCRIPTS = {
    "lines": INLINE
    + """\
plt.plot(months, north, "b-o", label="North")
plt.plot(months, south, "r-o", label="South")
plt.plot(months, coast, "g-o", label="Coast")
plt.legend()
""",
    "groups": INLINE
    + """\
x, w = np.arange(5), 0.25
plt.bar(x - w, north, w, color="tab:blue", label="North")
plt.bar(x, south, w, color="tab:red", label="South")
plt.bar(x + w, coast, w, color="tab:green", label="Coast")
plt.xticks(x, months)
plt.legend()
""",
    "stack": INLINE
    + """\
plt.bar(months, north, color="blue", label="North")
plt.bar(months, south, bottom=north, color="red", label="South")
plt.bar(months, coast, bottom=np.add(north, south), color="green", label="Coast")
plt.legend()
""",
    "shares": INLINE
    + """\
used = np.array([north, south, coast])
names = ["North", "South", "Coast"]
plt.stackplot(months, 100 * used / used.sum(axis=0), labels=names, colors=["b", "r", "g"])
plt.legend()
""",
    "rows": """\
rows = [
    ("Jan", 412, 731, 158),
    ("Feb", 380, 802, 131),
    ("Mar", 455, 764, 97),
    ("Apr", 517, 690, 64),
    ("May", 493, 845, 43),
]
used = pd.DataFrame(rows, columns=["month", "North", "South", "Coast"]).set_index("month")
used.cumsum().plot(color={"North": "blue", "South": "red", "Coast": "green"})
""",
    "columns": """\
used = pd.read_csv("data.csv")
DEPOTS = {"north_t": ("North", "blue"), "south_t": ("South", "red"), "coast_t": ("Coast", "green")}
for column, (name, color) in DEPOTS.items():
    plt.plot(used["month"], used[column] / 1000, color=color, label=name)
plt.legend()
""",
    "long": """\
import seaborn as sns
used = pd.read_csv("data.csv")
sns.lineplot(used, x="month", y="tonnes", hue="depot", palette=["blue", "red", "green"])
""",
    "pie": """\
totals = {"North": 2257, "South": 3832, "Coast": 493}
wedges = plt.pie(list(totals.values()), colors=["blue", "red", "green"])[0]
plt.legend(wedges, list(totals))
""",
    "boxes": INLINE
    + """\
names = ["North", "South", "Coast"]
boxes = plt.boxplot([north, south, coast], tick_labels=names, patch_artist=True)
for box, color in zip(boxes["boxes"], ["blue", "red", "green"]):
    box.set_facecolor(color)
""",
    "bins": INLINE
    + """\
for values, name, color in [(north, "North", "b"), (south, "South", "r"), (coast, "Coast", "g")]:
    plt.hist(values, np.arange(0, 1300, 50), color=color, alpha=0.6, label=name)
plt.legend()
""",
    "plotly": INLINE
    + """\
import plotly.graph_objects as go
fig = go.Figure([
    go.Bar(x=months, y=north, name="North", marker_color="blue"),
    go.Bar(x=months, y=south, name="South", marker_color="red"),
    go.Bar(x=months, y=coast, name="Coast", marker_color="green"),
])
fig.show()
""",
    "numbered": INLINE
    + """\
used, names = [north, south, coast], ["North", "South", "Coast"]
for i in range(len(names)):
    plt.plot(months, used[i], color="brg"[i], label=names[i])
plt.legend()
""",
    "matrix": """\
used = pd.read_csv("data.csv").to_numpy()
plt.plot(used[:, 0], used[:, 1], color="blue", label="North")
plt.plot(used[:, 0], used[:, 2], color="red", label="South")
plt.plot(used[:, 0], used[:, 3], color="green", label="Coast")
plt.legend()
""",
    "radar": INLINE
    + """\
angles = np.linspace(0, 2 * np.pi, 6)
north += north[:1]
south += south[:1]
coast += coast[:1]
ax = plt.subplot(polar=True)
ax.plot(angles, north, color="blue", label="North")
ax.plot(angles, south, color="red", label="South")
ax.plot(angles, coast, color="green", label="Coast")
ax.set_xticks(angles[:-1], months)
ax.legend()
""",
    "violins": INLINE
    + """\
bodies = plt.violinplot([north, south, coast])["bodies"]
for body, color in zip(bodies, ["blue", "red", "green"]):
    body.set_facecolor(color)
plt.xticks([1, 2, 3], ["North", "South", "Coast"])
""",
    "panels": INLINE
    + """\
fig, (left, right) = plt.subplots(1, 2)
left.bar(months, north, color="blue", label="North")
right.bar(months, south, color="red", label="South")
left.set_ylabel("Grit")
fig.legend()
""",
    "points": """\
birds = pd.read_csv("data.csv")
finch, tit = birds[birds.bird == "Finch"], birds[birds.bird == "Tit"]
plt.scatter(finch.wing, finch.mass, color="blue", label="Finch")
plt.scatter(tit.wing, tit.mass, color="red", label="Tit")
plt.gca().set(xlabel="Wing (mm)", ylabel="Mass (g)")
plt.legend()
""",
    "pareto": """\
used = pd.read_csv("data.csv")
fig, ax = plt.subplots()
ax.bar(used.month, used.coast_t, color="blue", label="Coast")
right = ax.twinx()
right.plot(used.month, 100 * used.coast_t.cumsum() / 493, color="red", label="Cumulative share")
right.set_ylabel("Cumulative share (%)")
fig.legend()
""",
    "handles": """\
used = pd.read_csv("data.csv")
fig, ax = plt.subplots()
right = ax.twinx()
lines = ax.plot(used["month"], used["north_t"], color="blue", label="North")
lines += right.plot(used["month"], used["staff"], color="black", label="Staff")
right.set_ylabel("Staff")
ax.legend(lines, [line.get_label() for line in lines])
""",
    "means": """\
used = pd.read_csv("data.csv")
for key, color in [("north", "blue"), ("south", "red"), ("coast", "green")]:
    plt.plot(used["month"], used[f"{key}_mean"], color=color, label=key.title())
plt.legend()
""",
    "keyed": """\
months = ["Jan", "Feb", "Mar", "Apr", "May"]
used = dict(nth=[412, 380, 455, 517, 493], sth=[731, 802, 764, 690, 845])
plt.plot(months, used["nth"], color="blue", label="North")
plt.plot(months, used["sth"], color="red", label="South")
plt.legend()
""",
    "captions": """\
used = pd.read_csv("data.csv", index_col="month")
plt.gca().set_prop_cycle(color=["blue", "red", "green"])
plt.plot(used.iloc[:, :3])
plt.legend(["North", "South", "Coast"])
""",
    "errors": """\
used = pd.read_csv("data.csv")
plt.errorbar(used.month, used.north_t, yerr=used.north_sd, color="blue", label="North")
plt.errorbar(used.month, used.south_t, yerr=used.south_sd, color="red", label="South")
plt.legend()
""",
    "ordered": """\
import seaborn as sns
used = pd.read_csv("data.csv")
order, fill = ["North", "South", "Coast"], dict(North="blue", South="red", Coast="green")
used = used[used.tonnes > 0]
sns.barplot(used, x="month", y="tonnes", hue="depot", hue_order=order, palette=fill)
""",
    "renamed": """\
used = pd.read_csv("data.csv")
used.columns = ["m", "nn", "ss", "cc", "staff"]
plt.plot("m", "nn", data=used, color="blue", label="North")
plt.plot("m", "ss", data=used, color="red", label="South")
plt.plot("m", "cc", data=used, color="green", label="Coast")
plt.legend()
""",
    "unpacked": """\
m, a, b, c = pd.read_csv("data.csv").to_numpy().T
plt.bar(m, a, color="blue", label="North")
plt.bar(m, b, bottom=a, color="red", label="South")
plt.bar(m, c, bottom=a + b, color="green", label="Coast")
plt.legend()
""",
    "filled": """\
m = ["Jan", "Feb", "Mar", "Apr", "May"]
a, b, c = np.loadtxt("data.csv", delimiter=",", skiprows=1, usecols=(1, 2, 3), unpack=True)
plt.fill_between(m, 0, a, color="blue", label="North")
plt.fill_between(m, a, a + b, color="red", label="South")
plt.fill_between(m, a + b, a + b + c, color="green", label="Coast")
plt.legend()
""",
    "offsets": INLINE
    + """\
for shift, row, name, color in zip((-0.2, 0.2), [north, south], ("North", "South"), ("b", "r")):
    plt.bar(np.arange(5) + shift, row, 0.4, color=color, label=name)
plt.xticks(range(5), months)
plt.legend()
""",
    "scaled": """\
used = pd.read_csv("data.csv")
fig, ax = plt.subplots()
right = ax.twinx()
ax.bar(used.month, used.north_t / 1000, color="blue", label="North")
right.plot(used.month, used.staff, color="black", label="Staff")
right.set_ylabel("Staff")
fig.legend()
""",
    "worked": """\
used = pd.read_csv("data.csv").assign(load=lambda t: t.north_t / t.staff)
fig, ax = plt.subplots()
right = ax.twinx()
ax.bar("month", "north_t", data=used, color="blue", label="North")
right.plot("month", "load", data=used, color="black", label="Load per staff")
right.set_ylabel("Load per staff")
fig.legend()
""",
    "totals": """\
totals = {"North": 2257, "South": 3832, "Coast": 493, "Hills": 1260, "Vale": 871}
plt.bar(list(totals), list(totals.values()))
""",
    "slices": """\
used = pd.read_csv("data.csv", index_col="depot")
wedges = plt.pie(used.tonnes, explode=[0.1, 0, 0, 0, 0])[0]
plt.legend(wedges, used.index)
""",
    "twin": """\
used = pd.read_csv("data.csv")
fig, ax = plt.subplots()
bars = ax.bar(used["month"], used["north_t"], color="blue", label="North")
right = ax.twinx()
(line,) = right.plot(used["month"], used["staff"], color="black", label="Staff")
right.set_ylabel("Staff")
ax.legend(handles=[bars, line])
""",
}
BIRDS = """\
bird,wing,mass
Finch,82,21.5\nFinch,85,23.1\nFinch,88,24.9\nFinch,80,19.8\nFinch,86,22.4
Tit,74,17.2\nTit,77,19.5\nTit,72,16.1\nTit,79,18.3\nTit,76,15.8
"""
TABLES = {
    "long": LONG,
    "pie": LONG,
    "ordered": LONG,
    "unpacked": "month,North (t),South (t),Coast (t)\n"
    + "".join(f"{','.join(row[:4])}\n" for row in ROWS),
    **dict.fromkeys(
        ["totals", "slices"],
        "depot,tonnes\nNorth,2257\nSouth,3832\nCoast,493\nHills,1260\nVale,871\n",
    ),
    "points": BIRDS,
    "errors": WIDE.replace("coast_t,staff", "north_sd,south_sd"),
    "means": WIDE.replace("_t", "_mean"),
    "pareto": "month,coast_t\n" + "".join(f"{row[0]},{row[3]}\n" for row in ROWS),
}
TABLES["filled"] = TABLES["unpacked"]
SUMMARIES = {
    **dict.fromkeys(
        ["twin", "scaled"], "Blue bars show North, and a black line the staff, on the right axis."
    ),
    "worked": "Blue bars show North, and a black line the load per staff, on the right axis.",
    **dict.fromkeys(["totals", "slices"], "Grit used by depot. Hills used 1,260 tonnes, Vale 871."),
    "handles": "A blue line shows North, and a black line the staff, on the right axis.",
    **dict.fromkeys(
        ["panels", "keyed", "errors", "offsets"], "Grit used by North (blue) and South (red)."
    ),
    "points": "Mass (g) against Wing (mm) for Finch (blue) and Tit (red).",
    "pareto": "Blue bars show Coast, and a red line the cumulative share, on the right axis.",
}
EXCHANGE = "used.north_t, used.south_t = used.south_t, used.north_t\n"
UNNAMED = [("plt.legend()", ""), ('names = ["North", "South", "Coast"]', ""), ("labels=names,", "")]
READ = 'used = pd.read_csv("data.csv")\n'
LARGE_ONLY = 'used = used.groupby("depot").filter(lambda rows: rows.tonnes.max() > 200)\n'
ROLLED = "used.tonnes = [*used.tonnes[5:10], *used.tonnes[:5], *used.tonnes[10:]]\n"
BY_A_SPARE = """\
spare = used.tonnes[:5].tolist()
used.loc[:4, "tonnes"] = used.tonnes[5:10].tolist()
used.loc[5:9, "tonnes"] = spare
"""
FEWER = '(used.tonnes > 0) & (used.depot != "Coast")'
UNORDERED = [(', "Coast"]', "]"), (', Coast="green"', ""), ("used.tonnes > 0", FEWER)]
UNPAIRED = [(", 0.2)", ",)"), (", south]", "]"), (', "South"', ","), (', "r"', ",")]
WHERE = "np.where(used == 764, 344, used)"
FACTORS = 'np.where(used.index == 2, 1 + (key == "south"), 1)'
RESTACKED = [("north, color", "south, color"), ("south, bottom=north", "north, bottom=south")]
FINCH, TIT = "finch.wing, finch.mass", "tit.wing, tit.mass"
REVERSED = "marks, names = plt.gca().get_legend_handles_labels()\nplt.legend(marks, names[::-1])"


def exchanged(one, other):
    return [(one, "@"), (other, one), ("@", other)]


def line_of(script, part):
    return next(line for line in SCRIPTS[script].splitlines(keepends=True) if part in line)


def gone(script, part):
    return line_of(script, part), ""


SLIPS = [
    ("value_perturbation", "lines", [("764", "344")]),
    ("value_perturbation", "shares", [("517", "827")]),
    ("value_perturbation", "rows", [("802", "361")]),
    ("value_perturbation", "pie", [("493}", "1109}")]),
    ("value_perturbation", "boxes", [("97,", "218,")]),
    ("value_perturbation", "bins", [("455", "728")]),
    ("value_perturbation", "columns", [(READ, READ + 'used.loc[2, "south_t"] *= 2\n')]),
    ("value_perturbation", "long", [('"data.csv")', '"data.csv").replace(690, 310)')]),
    ("swapped_legend", "lines", [("legend()", 'legend(["South", "North", "Coast"])')]),
    ("swapped_legend", "shares", [('"North", "South"', '"South", "North"')]),
    ("swapped_legend", "pie", [('"South": 3832, "Coast"', '"Coast": 3832, "South"')]),
    ("swapped_legend", "columns", [('North", "b', 'Coast", "b'), ('Coast", "g', 'North", "g')]),
    ("swapped_series", "plotly", [("y=north,", "y=coast ,"), ("y=coast,", "y=north,")]),
    ("swapped_series", "boxes", [("[north, south,", "[south, north,")]),
    ("swapped_series", "columns", [(READ, READ + EXCHANGE)]),
    ("dropped_series", "lines", [(SOUTH, ""), gone("lines", "r-o")]),
    ("dropped_series", "groups", [(SOUTH, ""), gone("groups", "tab:red")]),
    ("dropped_series", "groups", [gone("groups", "tab:blue")]),
    ("dropped_series", "stack", [(COAST, ""), gone("stack", "green")]),
    ("dropped_series", "shares", [(COAST, ""), (", coast]", "]"), (', "Coast"', "")]),
    ("dropped_series", "rows", [("used.cumsum()", "used.iloc[:, :2].cumsum()")]),
    ("dropped_series", "columns", [(', "coast_t": ("Coast", "green")', "")]),
    ("dropped_series", "long", [("(used,", '(used[used.depot != "South"],'), ('"red", ', "")]),
    ("dropped_series", "pie", [('"South": 3832, ', ""), ('"red", ', "")]),
    ("dropped_series", "boxes", [(SOUTH, ""), (" south,", ""), (' "South",', ""), (' "red",', "")]),
    ("dropped_series", "bins", [(', (coast, "Coast", "g")', "")]),
    ("dropped_series", "plotly", [(COAST, ""), gone("plotly", "y=coast")]),
    ("dropped_series", "lines", [("plt.plot(months, coast", "# plt.plot(months, coast")]),
    ("dropped_series", "twin", [gone("twin", "right.plot"), (", line]", "]")]),
    ("dropped_series", "numbered", [("len(names)", "len(names) - 1")]),
    ("dropped_series", "numbered", [("len(names)", "1, len(names)")]),
    ("dropped_series", "matrix", [gone("matrix", "green")]),
    ("dropped_series", "matrix", [gone("matrix", "blue")]),
    ("dropped_series", "radar", [(SOUTH, ""), gone("radar", "south +="), gone("radar", "red")]),
    ("dropped_series", "violins", [(", coast]", "]"), (", 3]", "]"), (', "Coast"', "")]),
    ("dropped_series", "pie", [("values())", "values())[:-1]"), ("(totals)", "(totals)[:-1]")]),
    ("dropped_series", "rows", [(".plot(", '.plot(y="North", ')]),
    ("dropped_series", "rows", [(".plot(", '["North"].to_frame().plot(')]),
    ("dropped_series", "long", [(READ, READ + LARGE_ONLY)]),
    ("dropped_series", "pareto", [gone("pareto", "right.plot")]),
    ("dropped_series", "handles", [gone("handles", "right.plot")]),
    ("dropped_series", "means", [(', ("coast", "green")', "")]),
    ("swapped_legend", "lines", [("plt.legend()", REVERSED)]),
    ("swapped_series", "points", [(TIT, "tit.mass, tit.wing")]),
    ("swapped_series", "points", exchanged(FINCH, TIT)),
    ("swapped_series", "panels", exchanged("months, north", "months, south")),
    ("swapped_series", "stack", RESTACKED),
    ("swapped_series", "stack", [*exchanged("s, south", "s, coast"), ("h, south)", "h, coast)")]),
    ("swapped_series", "errors", exchanged("north_t, yerr=used.north", "south_t, yerr=used.south")),
    ("swapped_series", "pie", [("list(totals.values())", "pd.Series(totals).iloc[[1, 0, 2]]")]),
    ("dropped_series", "keyed", [gone("keyed", "red"), (", sth=[731, 802, 764, 690, 845]", "")]),
    ("dropped_series", "captions", [(":3", ":2"), (', "Coast"', "")]),
    ("value_perturbation", "columns", [(READ, READ + "used.south_t *= [1, 1, 1.6, 1, 1]\n")]),
    ("value_perturbation", "matrix", [("plt.plot", f"used = {WHERE}\nplt.plot")]),
    ("value_perturbation", "means", [('_mean"]', f'_mean"] * {FACTORS}')]),
    ("swapped_series", "long", [(READ, READ + ROLLED)]),
    ("swapped_series", "long", [(READ, READ + BY_A_SPARE)]),
    ("swapped_series", "boxes", [("[north, south, coast]", "[north, south, coast][::-1]")]),
    ("swapped_legend", "boxes", [("tick_labels=names", "tick_labels=sorted(names)")]),
    ("swapped_legend", "shares", [('["North", "South", "Coast"]', '"South North Coast".split()')]),
    ("swapped_legend", "slices", [("used.index)", "used.index[::-1])")]),
    ("dropped_series", "ordered", UNORDERED),
    ("dropped_series", "offsets", UNPAIRED),
    ("dropped_series", "renamed", [gone("renamed", "green")]),
    ("dropped_series", "unpacked", [gone("unpacked", "green")]),
    ("dropped_series", "unpacked", [gone("unpacked", "red")]),
    ("dropped_series", "filled", [gone("filled", "green")]),
    ("dropped_series", "scaled", [gone("scaled", "right.plot")]),
    ("dropped_series", "worked", [gone("worked", "right.plot")]),
    ("dropped_series", "totals", [('"Hills": 1260, ', "")]),
    ("dropped_series", "slices", [('"depot")', '"depot").head(4)'), (", 0]", "]")]),
    ("dropped_series", "numbered", [("plt.plot", "if max(used[i]) > 200:\n        plt.plot")]),
    ("dropped_series", "rows", [("used.cumsum()", 'used["Coast"] = 0\nused.cumsum()')]),
    ("missing_legend", "lines", [gone("lines", "legend")]),
    ("missing_legend", "pie", [gone("pie", "legend")]),
    ("missing_legend", "long", [("hue=", "legend=False, hue=")]),
    ("missing_legend", "twin", [gone("twin", "legend")]),
    ("missing_legend", "plotly", [("fig.show", "fig.update_layout(showlegend=False)\nfig.show")]),
    ("missing_legend", "shares", UNNAMED),
]  # fmt: skip


@pytest.fixture
def lay_out(tmp_path):
    def write(code, table=WIDE, summary=SUMMARY):
        for name, text in [
            ("chart.py", HEAD + code),
            ("data.csv", table),
            ("summary.txt", summary),
        ]:
            (tmp_path / name).write_text(text, encoding="utf-8")
        return {"data": tmp_path / "data.csv", "summary": tmp_path / "summary.txt"}

    return write


@cache
def drawn(code, table):
    return run(Script(code, {"data.csv": table.encode()}, trusted=True)).chart


def categories(audit):
    return {finding.category for finding in audit.findings}


@pytest.mark.parametrize("name", SCRIPTS)
def test_a_correct_chart_has_no_finding(tmp_path, lay_out, name):
    evidence = lay_out(SCRIPTS[name], TABLES.get(name, WIDE), SUMMARIES.get(name, SUMMARY))
    assert not visaudit.check(tmp_path / "chart.py", **evidence).findings


@pytest.mark.parametrize(
    ("category", "name", "edits"), SLIPS, ids=[f"{c}-{n}" for c, n, _ in SLIPS]
)
def test_a_slip_is_found_and_put_right(tmp_path, lay_out, category, name, edits):
    code, table, summary = SCRIPTS[name], TABLES.get(name, WIDE), SUMMARIES.get(name, SUMMARY)
    for old, new in edits:
        assert old in code
        code = code.replace(old, new, 1)
    repair = visaudit.fix(tmp_path / "chart.py", **lay_out(code, table, summary))
    assert {finding.category for finding in repair.repaired} == {category}
    initial, repaired = (drawn(one, table) for one in (HEAD + code, repair.code))
    charts = {"reference": drawn(HEAD + SCRIPTS[name], table), "initial": initial}
    score = score_charts(repaired, **charts, table=table, summary=summary)
    assert score.recovered and score.preserved, repair.code
    if "read_csv" in code:
        assert not any(row[3] in repair.code for row in ROWS)


def test_a_wrong_value_is_blamed_where_it_is_written(tmp_path, lay_out):
    evidence = lay_out(SCRIPTS["lines"].replace("764", "344"))
    (finding,) = visaudit.check(tmp_path / "chart.py", **evidence).findings
    assert (finding.line, finding.citations[0].line) == (6, 4)
    assert "shows 344 at “Mar” where the table gives 764" in finding.message


def test_stated_colors_expose_a_swap_where_the_headers_say_nothing(tmp_path, lay_out):
    table = WIDE.replace("north_t,south_t,coast_t", "v1,v2,v3")
    code = SCRIPTS["lines"].replace('"North"', "@").replace('"South"', '"North"')
    evidence = lay_out(code.replace("@", '"South"'), table)
    assert visaudit.fix(tmp_path / "chart.py", **evidence).code == HEAD + SCRIPTS["lines"]


def test_points_are_turned_only_if_the_summary_says_that_the_labels_are_right(tmp_path, lay_out):
    code = "birds = pd.read_csv('data.csv')\nplt.scatter(birds.mass, birds.wing)\n"
    code += "plt.gca().set(xlabel='Wing (mm)', ylabel='Mass (g)')\n"
    evidence = lay_out(code, BIRDS, "Wing (mm) is on the x-axis and Mass (g) on the y-axis.")
    assert "(birds.wing, birds.mass)" in visaudit.fix(tmp_path / "chart.py", **evidence).code
    evidence = lay_out(code, BIRDS, "Mass (g) is on the x-axis and Wing (mm) on the y-axis.")
    assert categories(visaudit.check(tmp_path / "chart.py", **evidence)) == {"wrong_axis_label"}
    evidence = lay_out(code, BIRDS, "A scatter plot of ten birds. Title: Mass against wing.")
    assert "swapped_series" not in categories(visaudit.check(tmp_path / "chart.py", **evidence))


@pytest.mark.parametrize(
    ("headers", "names", "said"),
    [
        ("living,dead,soil", ("Living trees", "Dead wood", "Soil"), "soil"),
        ("soil,moss,dead", ("Soil", "Living moss", "Dead wood"), "dead wood"),
        ("est,bay,isl", ("Estuary", "Bay", "Islands"), "the Islands route"),
        ("north,east,south", ("Northern zone", "Eastern zone", "Southern zone"), "the southern"),
    ],
)
def test_a_dropped_series_is_named_as_the_summary_names_it(tmp_path, lay_out, headers, names, said):
    code = TWO_LINES.replace("North", names[0]).replace("South", names[1])
    summary = f"Use by route: {names[0]} (blue), {names[1]} (red) and {said} (green)."
    evidence = lay_out(code, WIDE.replace("north_t,south_t,coast_t", headers), summary)
    assert f'label="{names[2]}"' in visaudit.fix(tmp_path / "chart.py", **evidence).code


TWO_LINES = SCRIPTS["lines"].replace(*gone("lines", "g-o"))
NO_LEGEND = SCRIPTS["lines"].replace(*gone("lines", "legend"))
HARMLESS = {
    "an unplotted column": (TWO_LINES, "Grit used by North and South."),
    "a stated omission": (TWO_LINES, "Grit used by North and South. Coast is not shown."),
    "a passing mention": (TWO_LINES, "North (blue) and South (red) use far more than Coast."),
    "a stated correction": (
        SCRIPTS["lines"].replace("764", "674"),
        SUMMARY + " South's March figure has been corrected to 674.",
    ),
    "a series that is only tabulated": (
        TWO_LINES,
        "North used 412. Coast, at 158, is in the table.",
    ),
    "a series that wasn't plotted": (TWO_LINES, "South used 731. I didn't plot Coast."),
    "a remark after the whole list": (TWO_LINES, "Lines for North and South. Coast used just 158."),
    "a series that stands alone": (INLINE + "plt.bar(months, north)\n", "Far above Coast's 158."),
    "a cap": (
        SCRIPTS["lines"].replace("months, south", "months, np.minimum(south, 820)"),
        SUMMARY,
    ),
    "no legend on purpose": (NO_LEGEND, SUMMARY + " There is no legend."),
    "one series with a highlight": (
        INLINE + "plt.plot(months, north)\nplt.plot(months[2:], north[2:], color='k')\n",
        "Grit used by North.",
    ),
    "one dot picked out": (
        INLINE + "plt.scatter(months, north, color=['k', 'k', 'k', 'r', 'k'])\n",
        "Grit used by North.",
    ),
    "numbers that aren't in the table": (
        "plt.plot(['Jan', 'Feb', 'Mar', 'Apr', 'May'], [3.3, 9.1, 4.7, 2.2, 6.5], label='North')\n",
        "A model of North.",
    ),
}


@pytest.mark.parametrize(("code", "summary"), HARMLESS.values(), ids=HARMLESS)
def test_what_is_harmless_is_no_finding(tmp_path, lay_out, code, summary):
    assert (
        categories(visaudit.check(tmp_path / "chart.py", **lay_out(code, summary=summary))) == set()
    )


def test_a_table_saved_in_germany_gives_the_same_repair(tmp_path, lay_out):
    table = "Streugut;;;;\r\n" + WIDE.replace(",", ",0;").replace("\n", "\r\n")
    for word in ("month", "_t", "Jan", "Feb", "Mar", "Apr", "May"):
        table = table.replace(f"{word},0", word)
    evidence = lay_out(SCRIPTS["lines"].replace("764", "344"), table)
    assert visaudit.fix(tmp_path / "chart.py", **evidence).code == HEAD + SCRIPTS["lines"]


def test_quoted_numbers_expose_a_swap_where_the_headers_say_nothing(tmp_path, lay_out):
    table = WIDE.replace("north_t,south_t,coast_t", "v1,v2,v3")
    summary = "North peaked at 517 tonnes. South never used less than 690."
    assert not visaudit.check(
        tmp_path / "chart.py", **lay_out(SCRIPTS["lines"], table, summary)
    ).findings
    code = SCRIPTS["lines"]
    for old, new in exchanged('"North"', '"South"'):
        code = code.replace(old, new)
    repair = visaudit.fix(tmp_path / "chart.py", **lay_out(code, table, summary))
    assert repair.code == HEAD + SCRIPTS["lines"]


def test_a_swap_is_not_hidden_by_a_legend_in_the_tables_words(tmp_path, lay_out):
    correct = INLINE + 'plt.plot(months, north, "b-")\nplt.plot(months, south, "r--")\n'
    code = correct.replace('north, "b', 'south, "b').replace('south, "r', 'north, "r')
    summary = "Grit used by North (blue) and South (red)."
    chart = drawn(visaudit.fix(tmp_path / "chart.py", **lay_out(code, summary=summary)).code, WIDE)
    shown = [(s.name, s.values[0], s.color, s.dash) for s in chart.panels[0].series]
    assert shown == [("North", 412, "#0000ff", ""), ("South", 731, "#ff0000", "dashed")]


ORDERS = "shop,status,pounds\n" + "".join(
    f"{shop},{'refunded' if row % 4 == 1 else 'paid'},{(37 * row * row + 11 * size) % 90 + 10}\n"
    for shop, size in [("Leeds", 5), ("York", 8), ("Hull", 6), ("Ripon", 11)]
    for row in range(size)
)
BY_SHOP = 'pd.read_csv("data.csv").groupby("shop").pounds.sum().plot.bar()\n'


def test_rows_that_the_summary_leaves_out_must_not_be_counted(tmp_path, lay_out):
    paid = BY_SHOP.replace(".groupby", ".query(\"status == 'paid'\").groupby")
    for code, summary, is_wrong in [
        (BY_SHOP, "Takings by shop. Refunded orders are left out.", True),
        (paid, "Takings by shop. Refunded orders are left out.", False),
        (BY_SHOP, "Takings by shop. No refunded orders are left out.", False),
    ]:
        audit = visaudit.check(tmp_path / "chart.py", **lay_out(code, ORDERS, summary))
        assert categories(audit) == ({"value_perturbation"} if is_wrong else set())


def test_a_mean_where_the_summary_quotes_sums(tmp_path, lay_out):
    sums = drawn(HEAD + BY_SHOP, ORDERS).panels[0].series[0].values
    summary = "The shops took {:g}, {:g}, {:g} and {:g} pounds.".format(*sums)
    means = BY_SHOP.replace(".sum()", ".mean()")
    assert (
        visaudit.fix(tmp_path / "chart.py", **lay_out(means, ORDERS, summary)).code
        == HEAD + BY_SHOP
    )
    owned_up = lay_out(means, ORDERS, f"The average order. {summary}")
    assert not visaudit.check(tmp_path / "chart.py", **owned_up).findings


def test_repainted_bars_are_not_a_dropped_series(tmp_path, lay_out):
    code = INLINE + "plt.bar(months, north, color=['grey'] * 3 + ['blue'] * 2)\n"
    summary = "The two months over 480 have red bars; the others are grey."
    table = "month,north_t,loads\n" + "".join(f"{','.join(row[:3])}\n" for row in ROWS)
    audit = visaudit.check(tmp_path / "chart.py", **lay_out(code, table, summary))
    assert "dropped_series" not in categories(audit)


def test_a_column_is_not_drawn_under_the_name_of_a_ratio(tmp_path, lay_out):
    code = (
        SCRIPTS["scaled"].replace(*gone("scaled", "right.plot")).replace("Staff", "Load per staff")
    )
    repair = visaudit.fix(tmp_path / "chart.py", **lay_out(code, summary=SUMMARIES["worked"]))
    assert categories(repair.audit) == {"dropped_series"} and repair.code == HEAD + code


def test_layers_that_float_stay_reported(tmp_path, lay_out):
    code = SCRIPTS["filled"].replace(*gone("filled", "blue"))
    repair = visaudit.fix(tmp_path / "chart.py", **lay_out(code, TABLES["filled"]))
    assert "dropped_series" in categories(repair.audit) and repair.code == HEAD + code
