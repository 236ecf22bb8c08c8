import io
import os
from contextlib import closing

import pytest
from PIL import Image

from visaudit.benchmark.episode import Call, tools
from visaudit.benchmark.episode.pictures import MAX_BYTES
from visaudit.benchmark.episode.tools import Toolbox
from visaudit.benchmark.episode.workspace import ToolError, Workspace


@pytest.fixture
def workspace():
    with closing(Workspace({"chart.py": b"x = 1\n"})) as workspace:
        yield workspace


@pytest.fixture
def toolbox(workspace):
    with closing(Toolbox(workspace, trusted=True)) as toolbox:
        yield toolbox


@pytest.fixture
def marker(tmp_path):
    (tmp_path / "marker.txt").write_text("outside")
    return tmp_path / "marker.txt"


def test_files_are_written_read_and_listed(toolbox, workspace):
    toolbox.write_file("notes/é.txt", "café")
    assert toolbox.read_file("./notes/é.txt").text == "café"
    assert toolbox.read_file(str(workspace.path / "chart.py")).text == "x = 1\n"
    assert toolbox.list_files().text == "chart.py (6 bytes)\nnotes/\nnotes/é.txt (5 bytes)"


def test_python_keeps_state_and_reports_what_happened(toolbox):
    toolbox.execute_python("n = 20")
    seen = toolbox.execute_python(
        "import os, warnings\nprint(n + 1)\nwarnings.warn('careful')\n"
        "os.rename('chart.py', 'new.py')\n1 / 0"
    )
    assert seen.error
    for part in (
        "Output:\n21",
        "careful",
        "ZeroDivision",
        "Changed files:\nnew.py",
        "Deleted files:\nchart.py",
    ):
        assert part in seen.text


def test_a_crash_says_that_state_was_lost(toolbox):
    assert "restarted" in toolbox.execute_python("n = 1\nimport os\nos._exit(3)").text
    assert "NameError" in toolbox.execute_python("n").text


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (Call("close"), "no tool 'close'"),
        (Call("read_file", '{"path": '), "JSON object"),
        (Call("read_file", "[1]"), "JSON object"),
        (Call("read_file", '{"path": 3}'), "needs 'path'"),
        (Call("write_file", '{"path": "a"}'), "needs 'content'"),
        (Call("write_file", '{"path": "a", "content": "\\ud83d"}'), "JSON object"),
        (Call("read_file", '{"path": "absent"}'), "no file absent"),
        (Call("read_file", '{"path": ""}'), "not a usable"),
        (Call("read_file", '{"path": "a\\u0000"}'), "not a usable"),
        (Call("read_file", f'{{"path": "{"a" * 300}"}}'), "too long"),
        (Call("view_image", '{"path": "chart.py"}'), "not a whole PNG"),
    ],
)
def test_a_mistake_is_an_observation(toolbox, call, message):
    seen = toolbox.call(call)
    assert seen.error
    assert message in seen.text


def test_paths_stay_inside(workspace, marker):
    (workspace.path / "door").symlink_to(marker.parent)
    for path in (str(marker), os.path.relpath(marker, workspace.path), "door/marker.txt"):
        with pytest.raises(ToolError):
            workspace.read(path, 100)
        with pytest.raises(ToolError):
            workspace.write(path, b"changed")
    assert marker.read_text() == "outside"
    assert [name for name, _ in workspace.entries()] == ["chart.py", "door"]


@pytest.mark.parametrize("plant", [os.symlink, os.link, lambda _, path: os.mkfifo(path)])
def test_links_and_pipes_are_never_followed(workspace, marker, plant):
    plant(marker, workspace.path / "planted")
    with pytest.raises(ToolError, match="link"):
        workspace.read("planted", 100)
    workspace.write("planted", b"inside")
    assert workspace.read("planted", 100) == b"inside"
    assert marker.read_text() == "outside"


def test_sizes_are_capped(toolbox, workspace):
    workspace.write("long.txt", b"a" * 10**6)
    assert "Cut off" in toolbox.read_file("long.txt").text[tools.MAX_TEXT :]
    os.truncate(workspace.path / "long.txt", 1 << 30)
    with pytest.raises(ToolError, match="the limit is"):
        toolbox.view_image("long.txt")
    for number in range(tools.MAX_NAMES):
        workspace.write(f"{number}.txt", b"")
    assert toolbox.list_files().text.endswith("[and 2 more]")


def view(toolbox, workspace, image, name="a.png"):
    image.save(workspace.path / name, compress_level=1)
    return toolbox.call(Call("view_image", f'{{"path": "{name}"}}'))


@pytest.mark.parametrize(
    ("mode", "size", "name", "shown"),
    [("RGBA", (90, 60), "a.png", (90, 60)), ("L", (4000, 400), "a.jpg", (2000, 200))],
)
def test_images_arrive_as_small_opaque_pngs(toolbox, workspace, mode, size, name, shown):
    image = Image.new(mode, size, (0, 0, 0, 0) if mode == "RGBA" else 255)
    seen = Image.open(io.BytesIO(view(toolbox, workspace, image, name).image))
    assert (seen.format, seen.size, seen.getpixel((0, 0))) == ("PNG", shown, (255, 255, 255))


def test_a_heavy_image_is_shrunk(toolbox, workspace):
    noise = Image.frombytes("RGB", (1200, 1200), os.urandom(3 * 1200 * 1200))
    assert len(view(toolbox, workspace, noise).image) <= MAX_BYTES


@pytest.mark.parametrize(("size", "message"), [((8000, 8000), "pixels"), ((1, 1), "too small")])
def test_an_image_that_providers_would_refuse_is_an_observation(toolbox, workspace, size, message):
    seen = view(toolbox, workspace, Image.new("1", size))
    assert seen.image is None
    assert message in seen.text
