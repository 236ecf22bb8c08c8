import json
from pathlib import Path

import pytest
from loopback import Say, calls, in_turn, serve
from made_up_runs import record, write_run
from msgspec.structs import replace
from playwright.sync_api import expect, sync_playwright
from small_set import CODE, CORRECT, INLINE, WRONG_TITLE

from visaudit.benchmark.dataset import write_dataset
from visaudit.benchmark.report.html import pictures
from visaudit.benchmark.report.report import TABLES
from visaudit.sandbox import find_browser, support
from visaudit.sandbox.browser import broker

MARKUP = "</script></pre><marquee><img src=x onerror=alert(1)>{{ 7 * 7 }}"
needs_browser = pytest.mark.skipif(not find_browser(), reason="needs Chrome or Chromium")
SWEEP = """
dataset = "set"
id = ["a1", "d4"]
models = [{name = "scripted", base_url = "URL", prices = [2, 10]}]

[[grid]]
agents = ["noop", "oracle", "auditor"]
tracks = ["A", "B", "C"]

[[grid]]
tracks = "B"
evidence = "table"

[[grid]]
tracks = "B"
max_turns = 1
"""


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_browser())


@pytest.fixture
def page(browser):
    """It fails on a script's error, an alert, or a request for anything but a file."""
    page, trouble = browser.new_page(offline=True), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("dialog", lambda dialog: trouble.append(dialog.dismiss()))
    page.on("request", lambda sent: sent.url.startswith("file:") or trouble.append(sent.url))
    yield page
    page.close()
    assert trouble == []


@pytest.fixture
def drawn(monkeypatch):
    scripts, run = [], pictures.run
    monkeypatch.setattr(pictures, "run", lambda s, depth: scripts.append(s) or run(s, depth))
    return scripts


@needs_browser
def test_a_sweep_gives_every_table_and_the_page(visaudit, page, drawn):
    submission = CODE.replace("Trees Planted", MARKUP)
    script = in_turn(
        Say(MARKUP, [("view_image", {"path": "input.png"}), (MARKUP, "{not json")]),
        calls("write_file", path="chart.py", content=submission),
        calls("finish"),
    )
    with serve(script) as server:
        Path("grid.toml").write_text(SWEEP.replace("URL", server.url))
        assert visaudit("sweep grid.toml").code == 0
    runs = json.loads(visaudit("report runs/grid --json").out)
    assert {name for run in runs for name in run["tables"]} == set(TABLES)
    assert {(run["agent"], run["recovered"]) for run in runs} == {
        *(("noop", 0), ("oracle", 1), ("auditor", 1), ("scripted", 0))
    }
    assert (len(runs), sum(run["gaps"] for run in runs)) == (14, 0)

    assert visaudit("report runs/grid --dataset set --html a#b/my.html").code == 0
    assert {script.code for script in drawn if not script.trusted} == {submission}
    page.goto(Path("a#b/my.html").absolute().as_uri())
    expect(page.locator("#tables details")).to_have_count(len(TABLES))
    board = page.locator("#leaderboard tbody").last.locator("a")
    expect(board).to_have_text(["auditor", "oracle", "noop", "scripted"])
    expect(page.locator("#budget circle")).to_have_count(4)
    expect(page.locator("#cost circle")).to_have_count(12)
    expect(page.locator("#count")).to_have_text("1 to 18 of 18")

    page.locator(".heat a[data-agent=scripted]").last.click()
    expect(page.locator("#rows tr")).to_have_count(1)
    page.locator("#rows a").click()
    episode = page.frame_locator("iframe")
    expect(episode.locator("h1")).to_have_text("scripted Not repaired")
    expect(episode.locator(".problems td").last).to_have_text(MARKUP)
    expect(episode.locator("#changes .added")).to_have_text(f'+plt.title("{MARKUP}")')
    expect(episode.locator(".turns .prose")).to_have_text(MARKUP)
    expect(episode.locator("marquee")).to_have_count(0)
    expect(episode.locator("img")).to_have_count(4)
    for image in episode.locator("img").all():
        assert image.evaluate("async image => (await image.decode(), image.naturalWidth)") > 100
    assert (
        len({image.get_attribute("src") for image in episode.locator(".pictures img").all()}) == 3
    )

    page.keyboard.press("Escape")
    page.get_by_role("button", name="Clear").click()
    page.get_by_label("All outcomes").select_option("Correct chart damaged")
    expect(page.locator("#rows a")).to_have_text(["d4"])


@needs_browser
def test_a_long_list_is_paged_and_names_stay_text(visaudit, page):
    records = [record(f"i{n:03}", n % 2 == 0, source=f"{MARKUP}{n}", cost=0.1) for n in range(60)]
    write_run("r", [*records, record("z", False, verdict=None, gap=MARKUP)], MARKUP)
    assert "give its --dataset" in visaudit("report r --html out").err
    page.goto(Path("out/index.html").absolute().as_uri())
    expect(page.locator("#leaderboard a")).to_have_text(MARKUP)
    expect(page.locator(".notes")).to_contain_text(MARKUP)
    page.get_by_role("button", name="Next page").click()
    expect(page.locator("#count")).to_have_text("26 to 50 of 61")
    page.get_by_role("searchbox").fill("i05")
    expect(page.locator("#rows tr")).to_have_count(10)
    page.locator("#rows tr").first.click()
    page.keyboard.press("ArrowRight")
    expect(page.frame_locator("iframe").locator("header")).to_contain_text("instance i051")
    expect(page.locator("marquee")).to_have_count(0)


def test_each_picture_is_drawn_once_for_all_runs_and_reports(visaudit, drawn):
    for agent in ("noop", "oracle"):
        visaudit(f"run --dataset set --agent {agent} --id a1,d4 --out s/{agent}")
    visaudit("report s --dataset set --html quick.html --no-pictures")
    assert drawn == []
    for name in ("one", "two"):
        visaudit(f"report s --dataset set --html {name}.html")
        assert len(list(Path(f"{name}_files/pictures").iterdir())) == 2
    assert sorted(script.code for script in drawn) == sorted([CODE, WRONG_TITLE.code])


def test_the_cache_keeps_only_the_pictures_that_were_used_last(visaudit, monkeypatch):
    (older := pictures.cache_folder().with_name("older")).mkdir(parents=True)
    (older / "stale.png").write_bytes(bytes(50_000))
    monkeypatch.setattr(pictures, "MAX_CACHE_BYTES", 50_000)
    visaudit("run --dataset set --agent noop --id a1 --out r")
    visaudit("report r --html r.html")
    assert [file.parent for file in older.parent.glob("*/*")] == [pictures.cache_folder()] * 2


def test_without_a_browser_or_confinement_the_rest_is_still_drawn(visaudit, monkeypatch):
    code = "import plotly.graph_objects as go\ngo.Figure(go.Bar(x=['Ash'], y=[12])).show()\n"
    plotly = replace(CORRECT, id="p", code=code, source=replace(INLINE, id="p", code=code))
    write_dataset("set", "small", [CORRECT, plotly])
    visaudit("run --dataset set --agent noop --out r")
    Path("r/submissions/d4.py").write_text(CODE + "# A model's.\n")
    monkeypatch.setenv("VISAUDIT_BROWSER", "absent")
    monkeypatch.setattr(broker, "broker", broker.Broker())
    monkeypatch.setattr(support, "can_confine", lambda: False)
    result = visaudit("report r --dataset set --html r.html")
    assert (result.code, result.err.count("1 not drawn")) == (0, 2)
    assert "VISAUDIT_BROWSER" in result.err
    assert len(list(Path("r_files/pictures").iterdir())) == 1


def test_a_report_replaces_an_earlier_one_whole_and_nothing_else(visaudit):
    write_run("private", [record("a", True)])
    write_run("public", [record("b", True)])
    visaudit("report private --html r.html")
    visaudit("report public --html r.html")
    assert [file.name for file in Path("r_files").rglob("*.html")] == ["b.html"]
    for mine in map(Path, ("mine.html", "other_files/episodes/notes.txt")):
        mine.parent.mkdir(parents=True, exist_ok=True)
        mine.write_text("Mine.")
        result = visaudit(f"report public --html {mine.parts[0].replace('_files', '.html')}")
        assert (result.code, mine.read_text()) == (2, "Mine.")
    write_run("damaged", [record("../../a", True)])
    assert "is damaged" in visaudit("report damaged --html r.html").err
