"""Make plotting work without a screen, a browser or a network.

A worker gets a copy of this file on PYTHONPATH, so that it also reaches the Pythons that the
worker starts. It can therefore import nothing of VisAudit's.
"""

import base64
import fcntl
import json
import os
import warnings
from io import BytesIO
from pathlib import Path
from typing import Any

import wrapt


def to_image(
    fig: Any,
    format: str | None = None,
    width: float | None = None,
    height: float | None = None,
    scale: float | None = None,
    validate: bool = True,
    engine: str | None = None,
) -> bytes:
    """Ask the broker."""
    import plotly.io

    if format == "pdf":  # The picture on a page: nobody here needs its vectors.
        from PIL import Image

        png, pdf = to_image(fig, "png", width, height, scale, validate), BytesIO()
        Image.open(BytesIO(png)).convert("RGB").save(pdf, "pdf")
        return pdf.getvalue()
    options = {"format": format, "width": width, "height": height, "scale": scale}
    folder = Path(os.environ["VISAUDIT_MAILBOX"])
    return post(folder, spec=plotly.io.to_json(fig, validate), options=options)


def post(folder: Path, **letter: object) -> bytes:
    """Send a letter through `browser/mailbox.py`, and wait for the answer."""
    letter["id"] = name = os.urandom(8).hex()
    with (folder / "turn").open("w") as turn, (folder / "replies").open("rb") as replies:
        fcntl.flock(turn, fcntl.LOCK_EX)
        (folder / "requests").write_text(f"\n{json.dumps(letter, default=float)}\n")
        line = next(line for line in replies if line.startswith(name.encode()))
    answer = json.loads(line[len(name) :])
    if "error" in answer:
        raise RuntimeError(answer["error"])
    return base64.b64decode(answer["image"])


def write_image(
    fig: Any,
    file: Any,
    format: str | None = None,
    scale: float | None = None,
    width: float | None = None,
    height: float | None = None,
    validate: bool = True,
    engine: str | None = None,
) -> None:
    if isinstance(file, str | os.PathLike):
        format = format or Path(file).suffix[1:].lower()
        Path(file).write_bytes(to_image(fig, format, width, height, scale, validate))
    else:
        file.write(to_image(fig, format, width, height, scale, validate))


def _patch_plotly(io: Any) -> None:
    io.to_image, io.write_image = to_image, write_image
    io.show = lambda *args, **kwargs: None


def _patch_altair(altair: Any) -> None:
    altair.TopLevelMixin.show = altair.TopLevelMixin.display = lambda *args, **kwargs: None


def _utime(path: Any, *args: Any, **kwargs: Any) -> None:
    """Confined, setting times does nothing; but `Path.touch` needs it to fail on a missing file."""
    os.stat(path, dir_fd=kwargs.get("dir_fd"))


def keep_touch_working() -> None:
    os.utime = _utime


def install() -> None:
    keep_touch_working()
    warnings.filterwarnings("ignore", ".* is non-interactive, and thus cannot be shown")
    wrapt.register_post_import_hook(_patch_plotly, "plotly.io")
    wrapt.register_post_import_hook(_patch_altair, "altair")


if __name__ == "sitecustomize":
    install()
