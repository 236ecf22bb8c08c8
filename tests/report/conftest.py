import pytest
from runs.conftest import visaudit  # noqa: F401

from visaudit.benchmark.report.html import pictures


@pytest.fixture(autouse=True)
def picture_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "cache_folder", lambda: tmp_path / "caches" / "today")
