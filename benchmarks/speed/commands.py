"""The benchmark's other commands, each cold and as a call from a warm Python."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from charts import EVIDENCE, laid_out, sample, unseen
from goals import warm
from msgspec.structs import replace
from timing import Bench, Row, beside, duration, new_folder

import visaudit
from visaudit.benchmark.dataset import Instance, load_dataset, write_dataset
from visaudit.benchmark.dataset.building import build_dataset
from visaudit.benchmark.dataset.scenarios import Quotas
from visaudit.benchmark.dataset.statistics import statistics
from visaudit.benchmark.episode import picture
from visaudit.benchmark.experiments import load_plan, rescore, run_sweep
from visaudit.benchmark.report import Report
from visaudit.benchmark.report.html import write_html

INSTANCES = 16
_GRID = 'dataset = "set"\nagents = ["oracle"]\ntracks = ["A", "B"]\n'
_ONE_OF_EACH = {"singles": 1, "pairs": 0, "triples": 0, "correct": 1}
_COUNT = """import sys, pandas
pandas.read_json(sys.argv[1], lines=True)["flaws"].explode().value_counts()"""


@dataclass(frozen=True)
class Command:
    line: str
    call: Callable[[Path], object]
    """The same from Python, given the folder that the line is run in."""
    scripts: int
    """How many scripts one would have to run, to do it by hand."""


def commands(bench: Bench) -> Iterator[Row]:
    warm()
    for count in (2, bench.large(INSTANCES, least=3)):
        charts = sample(count)
        few = charts[:4]
        python = sum(bench.chart(laid_out(each)) for each in few) / len(few)
        for command in _of_many(count) + (_of_one(charts[0]) if count == 2 else []):
            cold, call = _prepared(bench, charts, command), _prepared(bench, charts, command)
            yield _row(
                command.line.split()[0] + " --html" * ("--html" in command.line),
                f"{command.scripts:,} × `python chart.py`",
                python * command.scripts,
                bench.visaudit(command.line, folder=cold).seconds,
                bench.call(lambda: command.call(call)),  # noqa: B023
            )
    for count in (2, len(load_dataset().instances)):
        yield _stats(bench, count)


def _of_one(instance: Instance) -> list[Command]:
    def score(here: Path) -> object:
        names = {"reference": "right.py", "initial": "chart.py"}
        names |= {"data": "data.csv", "summary": "summary.txt"}
        return visaudit.score(here / "mine.py", **{k: here / name for k, name in names.items()})

    return [
        Command(f"score mine.py --reference right.py --initial chart.py {EVIDENCE}", score, 3),
        Command(
            f"show {instance.id} --out shown",
            lambda _: picture(unseen(instance.code), load_dataset()[instance.id]),
            1,
        ),
    ]


def _of_many(count: int) -> list[Command]:
    def build(here: Path) -> object:
        return build_dataset([here / "sources"], here / "built", quotas=Quotas(**_ONE_OF_EACH))

    def pages(here: Path) -> object:
        return write_html(
            Report.load(here / "played"), here / "pages", [load_dataset(here / "set")]
        )

    def again(here: Path) -> object:
        return rescore(here / "played/oracle-B", load_dataset(here / "set"))

    quotas = " ".join(f"--{name} {number}" for name, number in _ONE_OF_EACH.items())
    return [
        Command(f"build sources --out built {quotas}", build, count + 10),
        Command(
            "sweep grid.toml --out swept",
            lambda here: run_sweep(load_plan(here / "grid.toml", here / "swept")),
            2 * count,
        ),
        Command("rescore played/oracle-B --dataset set", again, 2 * count),
        Command("report played --dataset set --html pages", pages, 2 * count),
    ]


def _prepared(bench: Bench, charts: list[Instance], command: Command) -> Path:
    """A folder with all that the command needs, in scripts that no cache has seen."""
    sources = {i.source.id: replace(i.source, code=unseen(i.source.code)) for i in charts}
    charts = [replace(i, code=unseen(i.code), source=sources[i.source.id]) for i in charts]
    here, right = laid_out(charts[0]), charts[0].source.code
    for name, text in {"right.py": right, "mine.py": unseen(right), "grid.toml": _GRID}.items():
        (here / name).write_text(text)
    (here / "sources").mkdir()
    for each in charts:
        correct = replace(each, code=each.source.code)
        shutil.move(laid_out(correct), here / "sources" / each.id)
    write_dataset(here / "set", "sample", charts)
    if "played" in command.line:
        bench.visaudit("sweep grid.toml --out played", folder=here)
    return here


def _stats(bench: Bench, count: int) -> Row:
    write_dataset(data := new_folder(), "sample", load_dataset().instances[:count])
    return _row(
        "stats",
        f"pandas, counting the flaws of {count:,} instances",
        bench.python("-c", _COUNT, data / "keys.jsonl").seconds,
        bench.visaudit(f"stats {data}").seconds,
        bench.call(lambda: statistics(load_dataset(data))),
    )


def _row(name: str, against: str, theirs: float, cold: float, warm: float) -> Row:
    return {
        "Command": f"`{name}`",
        "Against": against,
        "Baseline": duration(theirs),
        "Cold": beside(cold, theirs),
        "Python, warm": beside(warm, theirs),
    }
