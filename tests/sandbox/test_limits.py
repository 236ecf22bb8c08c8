import sys
from types import SimpleNamespace

import pytest

from visaudit.sandbox import Limits, SandboxError, Script, Worker, run

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="some limits need /proc")
MIB = 1 << 20
WAIT = "\nimport time; time.sleep(30)"


@pytest.mark.parametrize(
    ("code", "limits", "kind"),
    [
        ("while True: pass", Limits(seconds=0.2), "timeout"),
        ("bytearray(1 << 40)", Limits(), "memory"),
        ("x = ()\nwhile True: x = x, 'x' * len(x) * 200", Limits(memory=450 * MIB), "memory"),
        (
            "import mmap; m = mmap.mmap(-1, 1 << 29)\n"
            "for at in range(0, 1 << 29, 4096): m[at] = 1" + WAIT,
            Limits(memory=450 * MIB),
            "memory",
        ),
        ("while True: print('x' * 9999)", Limits(flood=MIB), "output"),
        ("open('f', 'wb').write(bytes(1 << 21))", Limits(disk=MIB), "OSError"),
        (
            "for n in range(9): open(f'{n}', 'wb').write(bytes(1 << 19))" + WAIT,
            Limits(disk=MIB),
            "disk",
        ),
        ("for n in range(300): open(f'{n}', 'w')" + WAIT, Limits(disk=MIB), "disk"),
        (
            "import tempfile; fs = [tempfile.TemporaryFile() for _ in range(9)]\n"
            "for f in fs: f.write(bytes(1 << 19))" + WAIT,
            Limits(disk=MIB),
            "disk",
        ),
        ("import os; os.system('sleep 30 & ' * 9)" + WAIT, Limits(processes=5), "processes"),
        ("import os\nif os.fork(): os._exit(1)" + WAIT, Limits(), "crash"),
    ],
)
def test_a_script_is_stopped(code, limits, kind):
    assert run(Script(code, trusted=True), limits=limits).error.type == kind


def test_long_output_keeps_its_start_and_end():
    script = Script("print('start', 'x' * 1_000_000, 'end')", trusted=True)
    output = run(script, limits=Limits(output=100)).output
    assert output.startswith("start")
    assert output.endswith("end\n")
    assert "999,911 bytes left out" in output


def test_a_full_disk_is_not_the_scripts_fault(monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(SandboxError, match="disk is full"):
        run(Script("raise OSError(28, 'No space left on device')", trusted=True))


def test_a_worker_cannot_fill_the_disk_a_call_at_a_time(workspace):
    (workspace / "data.csv").write_bytes(bytes(2 * MIB))
    with Worker(workspace, trusted=True, limits=Limits(disk=MIB)) as worker:
        results = [worker.execute(f"open('{n}', 'wb').write(bytes(400_000))") for n in range(4)]
    assert [result.ok for result in results] == [True, True, False, False]
    assert sorted(path.name for path in workspace.iterdir()) == ["0", "1", "data.csv"]
