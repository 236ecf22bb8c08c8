"""A user's folder with a correct chart, for tests of the auditor."""

from pathlib import Path

CODE = """\
import matplotlib.pyplot as plt

months = ["Apr", "May", "Jun", "Jul", "Aug"]
oslo = [41, 53, 65, 81, 89]
rome = [66, 48, 34, 19, 37]

fig, ax = plt.subplots(figsize=(4, 3))
ax.plot(months, oslo, color="tab:blue", label="Oslo")
ax.plot(months, rome, color="tab:red", label="Rome")  # Ciampino
ax.set_title("Summer rain")
ax.set(xlabel="Month", ylabel="Rain (mm)")
ax.set_ylim(0, 100)
ax.legend()
fig.savefig("chart.png")
"""
TABLE = "Month,Oslo,Rome\nApr,41,66\nMay,53,48\nJun,65,34\nJul,81,19\nAug,89,37\n"
SUMMARY = (
    'The line chart "Summer rain" plots Rain (mm) against Month for Oslo (blue) and Rome (red). '
    "The y-axis runs from 0 to 100."
)
RETITLED = CODE.replace("Summer rain", "Winter snow")


def lay_out(folder: Path, code: str = CODE) -> tuple[Path, Path, Path]:
    paths = folder / "chart.py", folder / "data.csv", folder / "summary.txt"
    for path, text in zip(paths, (code, TABLE, SUMMARY), strict=True):
        path.write_text(text, encoding="utf-8")
    return paths
