"""A data set of four instances, for tests that play episodes."""

from msgspec.structs import replace

from visaudit.benchmark.dataset import Instance, Source
from visaudit.chart import Category

CODE = """\
import matplotlib.pyplot as plt

plt.figure(figsize=(4, 3))
plt.bar(["Ash", "Elm", "Oak"], [12, 30, 21], color="green")
plt.title("Trees Planted")
plt.ylabel("Trees")
plt.savefig("chart.png")
"""
INLINE = Source(
    id="trees",
    code=CODE,
    table="Species,Trees\nAsh,12\nElm,30\nOak,21\n",
    summary='A bar chart titled "Trees Planted", with green bars and Trees on the y axis.',
    chart_type="bar",
    library="matplotlib",
)
READING = replace(
    INLINE,
    id="trees_from_table",
    code="import csv\nrows = list(csv.reader(open('data.csv')))[1:]\n"
    + CODE.replace("[12, 30, 21]", "[int(row[1]) for row in rows]"),
)

_RETITLED = CODE.replace("Trees Planted", "Hedges Removed")
WRONG_TITLE = Instance(id="a1", code=_RETITLED, source=INLINE, flaws=(Category.WRONG_TITLE,))
TWO_FLAWS = Instance(
    id="b2",
    code=_RETITLED.replace("30", "48"),
    source=INLINE,
    flaws=(Category.VALUE_PERTURBATION, Category.WRONG_TITLE),
)
READS_TABLE = Instance(
    id="c3",
    code=READING.code.replace("green", "red"),
    source=READING,
    flaws=(Category.COLOR_CONTRADICTION,),
    reads_table=True,
)
CORRECT = Instance(id="d4", code=CODE, source=INLINE)
INSTANCES = [WRONG_TITLE, TWO_FLAWS, READS_TABLE, CORRECT]
