import importlib
import subprocess
import sys

import pytest
from integrations.ways import visaudit


@pytest.fixture
def bare(monkeypatch):
    """As if no extra were installed."""
    for name in list(sys.modules):
        if name.startswith("visaudit.integrations."):
            monkeypatch.delitem(sys.modules, name)
    for name in ("distributed", "gymnasium", "inspect_ai", "mcp"):
        monkeypatch.setitem(sys.modules, name, None)


@pytest.mark.parametrize(
    ("line", "extra"),
    [
        ("mcp audit", "mcp"),
        ("mcp episode --name any", "mcp"),
        ("run --agent noop --scheduler 127.0.0.1:0", "dask"),
    ],
)
def test_a_command_names_its_missing_extra_in_one_line(bare, capsys, line, extra):
    assert visaudit(line) == 2
    [said] = capsys.readouterr().err.splitlines()
    assert said.endswith(f'pip install ".[{extra}]"')


@pytest.mark.parametrize("extra", ["gym", "inspect"])
def test_an_import_names_its_missing_extra(bare, extra):
    with pytest.raises(ImportError, match=rf'pip install "\.\[{extra}\]"'):
        importlib.import_module(f"visaudit.integrations.{extra}")


def test_episodes_and_the_reward_load_no_extra_and_no_provider():
    code = "import sys, visaudit.cli, visaudit.benchmark.runs, visaudit.integrations.reward"
    loaded = subprocess.check_output(
        [sys.executable, "-c", f"{code}; print(*sys.modules)"], text=True
    )
    assert not {"distributed", "gymnasium", "inspect_ai", "mcp", "openai"} & set(loaded.split())
