import json

import pytest
from msgspec.structs import asdict
from small_sources import SOURCES

from visaudit.benchmark.dataset.building import Access, Recipe, build_dataset, validate
from visaudit.benchmark.dataset.scenarios import Quotas
from visaudit.cli import main


@pytest.fixture
def write_records(tmp_path):
    return lambda *sources: _write(tmp_path / "records.jsonl", sources)


def _write(file, sources):
    file.write_text("".join(json.dumps(asdict(source)) + "\n" for source in sources))
    return file


@pytest.fixture(scope="session")
def reference():
    return validate(SOURCES[0], Recipe(), Access())


@pytest.fixture(scope="session")
def small_build(tmp_path_factory):
    """Its folder, the arguments that built it, and the result."""
    root = tmp_path_factory.mktemp("built")
    paths = [_write(root / "records.jsonl", SOURCES)]
    options = {"quotas": Quotas(singles=1, pairs=1, triples=0, correct=1, max_uses=6), "workers": 2}
    return root / "set", paths, options, build_dataset(paths, root / "set", **options)


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        return ended.value.code, printed.out + printed.err

    return call
