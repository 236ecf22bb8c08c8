"""Draw untrusted specs, one at a time, in a browser that is replaced whenever it fails."""

import base64
import json
import os
import threading
import time
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import unquote_to_bytes

from visaudit.sandbox.browser.chromium import Chromium, RenderError, require_browser
from visaudit.sandbox.errors import SandboxError

_START_SECONDS = 90
_PLOTLY = """async (spec, options) => {
    const figure = JSON.parse(spec), layout = figure.layout ?? {};
    const size = (side, usual) =>
        options[side] || layout[side] || layout.template?.layout?.[side] || usual;
    const width = size("width", 700), height = size("height", 500), scale = options.scale || 1;
    if (!(width * height * scale * scale <= 1e8))
        throw new Error("an image may have 100 million pixels at most");
    const format = options.format == "jpg" ? "jpeg" : options.format || "png";
    if (!["png", "jpeg", "webp", "svg"].includes(format))
        throw new Error(`${format} is not an image format`);
    const setBackground = format == "jpeg" ? "opaque" : "";
    return Plotly.toImage(
        {data: figure.data ?? [], layout}, {format, width, height, scale, setBackground});
}"""


class Broker:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self.browser: Chromium | None = None
        self._libraries: set[Path] = set()
        self.queued = threading.local()
        """Its `seconds` is how long this thread's last call waited for a working browser."""

    def call(self, library: Path, function: str, arguments: list[object], seconds: float) -> str:
        """Call a JavaScript function once `library` is loaded. Arguments only ever pass as data."""
        expression = f"({function})(...{json.dumps(arguments)})"
        asked = time.monotonic()
        with self._lock:
            for _ in range(2):  # A figure is blamed only if it also brings down a fresh browser.
                fresh = self.browser is None
                try:
                    browser = self._ready(library)
                    self.queued.seconds = time.monotonic() - asked
                    return str(browser.evaluate(expression, _after(seconds)))
                except OSError as error:
                    self.close()
                    late = isinstance(error, TimeoutError)
                    cause = f"took over {seconds:.3g} seconds" if late else f"failed: {error}"
                    if fresh:
                        break
        raise RenderError(f"the browser {cause}")

    def _ready(self, library: Path) -> Chromium:
        deadline = _after(_START_SECONDS)
        try:
            if self.browser is None:
                self.browser = Chromium(require_browser())
                self.browser.open_page(deadline)
            if library not in self._libraries:
                self.browser.evaluate(library.read_text(encoding="utf-8") + "\n;0", deadline)
                self._libraries.add(library)
        except (OSError, RenderError) as error:
            self.close()
            raise SandboxError(f"{require_browser()} couldn't start: {error}") from error
        return self.browser

    def close(self) -> None:
        if self.browser:
            self.browser.close()
        self.browser, self._libraries = None, set()


def _after(seconds: float) -> float:
    return time.monotonic() + seconds


broker = Broker()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: Broker.__init__(broker))


def render_plotly(spec: str, options: object = None, *, seconds: float = 60) -> bytes:
    """The image of a figure's JSON. `options` may give `format`, `width`, `height` and `scale`."""
    plotly = find_spec("plotly")
    assert plotly and plotly.origin
    library = Path(plotly.origin).parent / "package_data" / "plotly.min.js"
    url = broker.call(library, _PLOTLY, [spec, options or {}], seconds)
    header, _, data = url.partition(",")
    if not data:
        raise RenderError("the browser gave no image")
    return base64.b64decode(data) if header.endswith("base64") else unquote_to_bytes(data)
