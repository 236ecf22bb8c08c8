import json
from dataclasses import dataclass

import pytest
from small_set import INSTANCES

from visaudit.benchmark.dataset import write_dataset
from visaudit.cli import main


@dataclass
class Result:
    code: int
    out: str
    err: str


@pytest.fixture
def visaudit(tmp_path, monkeypatch, capsys):
    """The command line, in a folder that holds the small data set as `set`."""
    write_dataset(tmp_path / "set", "small", INSTANCES)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)

    def command(line):
        with pytest.raises(SystemExit) as exit:
            main(line.split())
        return Result(exit.value.code, *capsys.readouterr())

    return command


@pytest.fixture
def run(visaudit):
    return lambda options: visaudit(f"run --dataset set --out out {options}")


@pytest.fixture
def figures(visaudit):
    return lambda folder="out": json.loads(visaudit(f"report {folder} --json").out)[0]
