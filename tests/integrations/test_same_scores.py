"""One agent gets the same verdicts, down to each problem's wording, by every way in."""

from pathlib import Path

import pytest
from integrations import ways


def test_the_same_agent_gets_identical_scores_by_every_way_in(data, cluster, monkeypatch, tmp_path):
    def through(way, *more):
        (folder := Path(tmp_path, f"{way.__name__}{len(more)}")).mkdir()
        monkeypatch.chdir(folder)
        return way(data, *more)

    expected = through(ways.by_cli)
    outline = {
        id: (v.score.recovery, v.score.preserved, v.recognised) for id, v in expected.items()
    }
    assert outline == {
        "a1": (1, True, None),
        "b2": (pytest.approx(0.5), True, None),
        "c3": (1, False, None),
        "d4": (None, True, True),
        "e5": (1, True, None),
        "f6": (pytest.approx(0.5), True, None),
    }
    assert through(ways.by_folders) == expected
    assert through(ways.by_mcp) == expected
    assert through(ways.by_inspect) == expected
    assert through(ways.by_gymnasium) == expected
    assert through(ways.by_cli, f"--scheduler {cluster.address}") == expected
