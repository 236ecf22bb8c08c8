"""Time the report on made-up runs: one of 2,200 episodes, and a sweep of the paper's shape.

    python benchmarks/report.py

No episode is played and no chart is drawn. It needs Chrome or Chromium, and playwright.
"""

import json
import random
import resource
import subprocess
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

import msgspec
from msgspec.structs import replace
from playwright.sync_api import sync_playwright

from visaudit.benchmark.dataset import load_dataset, write_dataset
from visaudit.benchmark.episode import Call, Condition, Observation, Turn, Usage
from visaudit.benchmark.runs import Transcript
from visaudit.models import ModelSpec
from visaudit.sandbox import require_browser

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from made_up_runs import record, write_run

EPISODES, SOURCES, PICTURE_BYTES = 2200, 854, 40_000
chance = random.Random(0)


def make_runs(folder):
    bundled = enumerate(islice(cycle(load_dataset().instances), EPISODES))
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

    for model in "abc":
        for track in "ABC":
            write(f"sweep/{model}{track}", model, track)
        for evidence in list(Condition)[1:]:
            write(f"sweep/{model}{evidence}", model, "B", 400, evidence=evidence)
        for turns in (1, 2, 4, 8, 16):
            write(f"sweep/{model}{turns}", model, "B", 400, max_turns=turns)
    add_transcripts(write("run", "a", "C"), instances)


def add_transcripts(run, instances):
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


def cpu_seconds(folder, *arguments):
    def spent():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    command = [Path(sys.executable).with_name("visaudit"), "report", *arguments]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return spent() - before


def opening_milliseconds(browser, file):
    """The CPU time of the page's main thread, which a busy machine doesn't stretch."""
    page = browser.new_page()
    tools = page.context.new_cdp_session(page)
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.goto(file.as_uri())
    page.locator("#rows tr").first.wait_for()
    metrics = {m["name"]: m["value"] for m in tools.send("Performance.getMetrics")["metrics"]}
    page.close()
    return 1000 * metrics["TaskDuration"]


def main():
    with tempfile.TemporaryDirectory() as place, sync_playwright() as playwright:
        make_runs(folder := Path(place))
        browser = playwright.chromium.launch(executable_path=require_browser())
        for name in ("run", "sweep"):
            page = folder / f"{name}.html"
            tables = cpu_seconds(folder, name)
            pages = cpu_seconds(folder, name, "--dataset", "set", "--html", page, "--no-pictures")
            opens = median(opening_milliseconds(browser, page) for _ in range(5))
            episodes = len(list(folder.glob(f"{name}_files/episodes/*/*")))
            print(
                f"{name}: {episodes:,} episodes; tables {tables:.1f} s and pages {pages:.1f} s of "
                f"CPU; a page of {page.stat().st_size / 1e6:.1f} MB opens in {opens:.0f} ms"
            )


if __name__ == "__main__":
    main()
