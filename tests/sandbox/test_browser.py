import base64
import json
import os
import signal
import struct
import subprocess
import sys

import pytest
from PIL import Image

from visaudit.errors import VisAuditError
from visaudit.sandbox import Depth, Script, find_browser, require_browser, run
from visaudit.sandbox.browser import RenderError, render_plotly
from visaudit.sandbox.browser.broker import broker

needs_browser = pytest.mark.skipif(not find_browser(), reason="no Chrome or Chromium")
CHART = (
    "import plotly.graph_objects as go\n"
    "figure = go.Figure(go.Bar(y=[1, 2]), {'width': 300, 'height': 200})\n"
    "figure.show(); figure.write_image('out.png', scale=2)\n"
)
BARS = json.dumps({"data": [{"type": "bar", "y": [1]}]})


def size(png):
    return struct.unpack("!II", png[16:24])


def test_without_a_browser_only_images_fail(monkeypatch, worker):
    broker.close()
    monkeypatch.setenv("VISAUDIT_BROWSER", "/no/such/chrome")
    with pytest.raises(VisAuditError, match="VISAUDIT_BROWSER"):
        require_browser()
    assert run(Script(CHART, trusted=True), Depth.DRAW).chart
    with pytest.raises(VisAuditError, match="VISAUDIT_BROWSER"):
        run(Script(CHART, trusted=True), Depth.IMAGE)
    assert "VISAUDIT_BROWSER" in worker.execute(CHART).traceback


@needs_browser
def test_a_scripts_image():
    assert size(run(Script(CHART, trusted=True), Depth.IMAGE).image) == (300, 200)


@needs_browser
@pytest.mark.parametrize(
    "code", [CHART, "import subprocess, sys; subprocess.check_call([sys.executable, 'chart.py']);"]
)
def test_a_worker_and_its_subprocess_write_images(worker, workspace, code):
    (workspace / "chart.py").write_text(CHART)
    result = worker.execute(code)
    assert (result.output, result.traceback) == ("", "")
    assert size((workspace / "out.png").read_bytes()) == (600, 400)


@needs_browser
def test_a_spec_loads_no_address_and_no_file(tmp_path, listener):
    Image.new("RGB", (9, 9), "red").save(marker := tmp_path / "marker.png")

    def shows(source):
        image = {"source": source, "x": 0, "y": 1, "sizex": 1, "sizey": 1}
        spec = json.dumps({"data": [], "layout": {"images": [image]}})
        return render_plotly(spec) != render_plotly('{"data": []}')

    assert shows("data:image/png;base64," + base64.b64encode(marker.read_bytes()).decode())
    assert not shows(marker.as_uri())
    assert not shows(f"http://127.0.0.1:{listener}/marker.png")
    outline = {"type": "choropleth", "geojson": f"http://127.0.0.1:{listener}/", "z": [1]}
    with pytest.raises(RenderError):
        render_plotly(json.dumps({"data": [outline | {"locations": ["a"]}]}), seconds=5)


@needs_browser
def test_a_huge_image_is_refused():
    with pytest.raises(RenderError, match="million pixels"):
        render_plotly(BARS, {"width": 10**6, "height": 10**6})


@needs_browser
@pytest.mark.parametrize("fault", [signal.SIGKILL, signal.SIGSTOP])
def test_a_crashed_or_hung_browser_is_replaced(fault):
    image = render_plotly(BARS)
    os.killpg(broker.browser.process.pid, fault)
    assert render_plotly(BARS, seconds=3) == image


@needs_browser
def test_other_formats(worker):
    code = CHART + "[figure.to_image(kind)[:4] for kind in ('svg', 'pdf', 'jpg', 'webp')]"
    assert (
        worker.execute(code).output == f"{[b'<svg', b'%PDF', bytes.fromhex('ffd8ffe0'), b'RIFF']}\n"
    )


@needs_browser
def test_the_browser_dies_with_a_killed_client(assert_dies):
    client = (
        "from visaudit.sandbox.browser.broker import *\n"
        f"render_plotly({BARS!r}); print(broker.browser.process.pid, flush=True); time.sleep(99)"
    )
    with subprocess.Popen([sys.executable, "-c", client], stdout=subprocess.PIPE) as process:
        browser = int(process.stdout.readline())
        process.kill()
    assert_dies(browser)
