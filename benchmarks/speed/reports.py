"""Report on made-up runs: a small one, a whole one with transcripts, and the paper's sweep."""

import json
import random
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import msgspec
from msgspec.structs import replace
from timing import Bench, Row, beside, duration, installed, new_folder

from visaudit.benchmark.dataset import Instance, load_dataset, write_dataset
from visaudit.benchmark.episode import Call, Condition, Observation, Turn, Usage
from visaudit.benchmark.report import Report
from visaudit.benchmark.runs import Transcript
from visaudit.models import ModelSpec
from visaudit.sandbox import find_browser

EPISODES, SOURCES, PICTURE_BYTES = 2200, 854, 40_000
BY_PANDAS = """import json, pathlib, sys, pandas
for file in pathlib.Path(sys.argv[1]).rglob("episodes.jsonl"):
    records = pandas.json_normalize([json.loads(line) for line in file.open()])
    print(records.groupby("chart_type")["verdict.score.recovery"].mean())"""
chance = random.Random(0)


def reports(bench: Bench) -> Iterator[Row]:
    make_runs(folder := new_folder(), bench.large(EPISODES, least=30))
    for name in ("small", "run", "sweep"):
        theirs = bench.python("-c", BY_PANDAS, folder / name).seconds
        report = partial(bench.visaudit, folder=folder)
        tables = report(f"report {name}")
        pages = report(f"report {name} --dataset set --html {name}.html --no-pictures")
        warm = bench.call(lambda: Report.load(folder / name).tables())  # noqa: B023
        yield {
            "Episodes": f"{len(list(folder.glob(f'{name}_files/episodes/*/*'))):,}",
            "One table by pandas": duration(theirs),
            "`report`, every table": beside(tables.seconds, theirs),
            "Python, warm": beside(warm, theirs),
            "`--html --no-pictures`": beside(pages.seconds, theirs),
            "Its front page": opening(folder / f"{name}.html"),
        }


def opening(page: Path) -> str:
    """Its size, and the CPU time of the browser's main thread in opening it."""
    size = f"{page.stat().st_size / 1e3:,.0f} kB"
    if not (installed("opening the page", "playwright") and (chromium := find_browser())):
        return size
    from playwright.sync_api import sync_playwright

    def once() -> float:
        with browser.new_page() as tab:
            tools = tab.context.new_cdp_session(tab)
            tools.send("Performance.enable", {"timeDomain": "threadTicks"})
            tab.goto(page.as_uri())
            tab.locator("#rows tr").first.wait_for()
            metrics = tools.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        return f"{size}, opens in {duration(median(once() for _ in range(3)))}"


def make_runs(folder: Path, episodes: int) -> None:
    from made_up_runs import record, write_run

    bundled = enumerate(islice(cycle(load_dataset().instances), episodes))
    instances = [replace(instance, id=f"i{number}") for number, instance in bundled]
    checksum = write_dataset(folder / "set", "made up", instances).checksum

    def write(name, model, track, limit=None, **rules):
        records = [
            record(
                instance.id,
                chance.random() < 0.5,
                source=f"s{number % SOURCES}",
                flaws=instance.flaws,
                cost=0.05,
                chart_type=instance.source.chart_type,
                library=instance.source.library,
            )
            for number, instance in enumerate(instances)
            if instance.flaws or track == "C"
        ]
        about = {"model": ModelSpec(model), "track": track, "limit": limit, "dataset": checksum}
        return write_run(folder / name, records[:limit], **about, **rules)

    write("small", "a", "C", 20)
    for model in "abc":
        for track in "ABC":
            write(f"sweep/{model}{track}", model, track)
        for evidence in list(Condition)[1:]:
            write(f"sweep/{model}{evidence}", model, "B", episodes * 2 // 11, evidence=evidence)
        for turns in (1, 2, 4, 8, 16):
            write(f"sweep/{model}{turns}", model, "B", episodes * 2 // 11, max_turns=turns)
    add_transcripts(write("run", "a", "C"), instances)


def add_transcripts(run: Path, instances: list[Instance]) -> None:
    """Six turns and two pictures each."""
    for name in ("transcripts", "submissions"):
        (run / name).mkdir()
    for instance in instances:
        call = Call("execute_python", json.dumps({"code": instance.code}))
        seen = [Observation("Done.")] * 5 + [Observation("", chance.randbytes(PICTURE_BYTES))]
        turns = [Turn("Thinking. " * 30, (call,), [each], Usage()) for each in seen]
        transcript = Transcript("", "", chance.randbytes(PICTURE_BYTES), turns)
        (run / "transcripts" / f"{instance.id}.json").write_bytes(msgspec.json.encode(transcript))
        (run / "submissions" / f"{instance.id}.py").write_text(instance.source.code)
