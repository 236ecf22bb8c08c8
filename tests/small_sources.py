"""Two correct charts, for tests that build data sets."""

from small_set import INLINE

from visaudit.benchmark.dataset import Source

VISITS = Source(
    id="visits",
    code="""\
import matplotlib.pyplot as plt

years = [2019, 2020, 2021, 2022, 2023]
fig, ax = plt.subplots(figsize=(4, 3))
ax.plot(years, [31, 35, 42, 47, 55], color="blue", label="Museum")
ax.plot(years, [62, 58, 66, 71, 69], color="orange", label="Library")
ax.plot(years, [12, 19, 15, 24, 28], color="green", label="Theatre")
ax.set_title("Annual Visits by Venue")
ax.set_xlabel("Year")
ax.set_ylabel("Visits (thousands)")
ax.legend()
fig.savefig("chart.png")
""",
    table="""\
Year,Museum,Library,Theatre
2019,31,62,12
2020,35,58,19
2021,42,66,15
2022,47,71,24
2023,55,69,28
""",
    summary='A line chart titled "Annual Visits by Venue". The x axis is labelled "Year" and the y '
    'axis "Visits (thousands)". Museum is blue, Library is orange and Theatre is green.\n',
    chart_type="line",
    library="matplotlib",
)
SOURCES = [VISITS, INLINE]
