import json

import pyarrow
import pyarrow.parquet
import pytest
from small_sources import VISITS

from visaudit import VisAuditError
from visaudit.benchmark.dataset.building import import_sources
from visaudit.decoding import decode_script

RECORD = {"code": VISITS.code, "csv": VISITS.table, "summary": VISITS.summary}
TEXTS = VISITS.code, VISITS.table, VISITS.summary


def folder(path, encoding="utf-8", newline="\n", texts=TEXTS):
    path.mkdir(parents=True)
    for name, text in zip(("chart.py", "data.csv", "summary.txt"), texts, strict=True):
        own = "utf-8-sig" if name == "chart.py" and encoding == "utf-16" else encoding
        (path / name).write_text(text, encoding=own, newline=newline)
    return path


def only(*paths):
    (source,), skipped = import_sources(paths)
    assert not skipped
    return source


def test_every_shape_gives_the_same_source(tmp_path):
    (tmp_path / "a.toml").write_text(
        "code = '''\n{}'''\ntable = '''\n{}'''\nsummary = '''{}'''".format(*TEXTS)
    )
    chartnet = RECORD | {"code": "# Variation: ChartType=Line Chart\n" + VISITS.code, "id": 7}
    (tmp_path / "b.jsonl").write_text("\ufeff" + json.dumps(chartnet) + "\r\n\r\n")
    rows = [chartnet | {"image": b"\x89PNG", "chart_type": "Line Chart"}]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), tmp_path / "c.parquet")
    folder(tmp_path / "d")
    folder(tmp_path / "e", "utf-16", "\r\n")
    folder(tmp_path / "f", "utf-8-sig", "\r\n")
    found = [only(path) for path in sorted(tmp_path.iterdir())]
    assert {(source.code, source.table, source.summary) for source in found} == {TEXTS}
    assert [source.id for source in found] == ["a", "7", "7", "d", "e", "f"]
    assert found[2].chart_type == "line"


def test_a_script_stays_itself_once_stored_as_utf8(tmp_path):
    code = "# -*- coding: cp1252 -*-\ntown = 'Besançon'\n"
    source = only(folder(tmp_path / "a", "cp1252", texts=(code, *TEXTS[1:])))
    assert decode_script(source.code.encode()) == code.replace("cp1252", "utf-8")


def test_bad_entries_are_skipped_with_their_reasons(tmp_path):
    folder(tmp_path / "good")
    folder(tmp_path / "twin")
    (folder(tmp_path / "deep" / "partial") / "summary.txt").unlink()
    latin = "open('data.csv', encoding='cp1252')", "Café,Crème brûlée\n1,2\n", "Text."
    folder(tmp_path / "latin", "cp1252", texts=latin)
    lines = ["{", json.dumps({"code": "x"}), json.dumps(RECORD | {"csv": " "})]
    lines.append(json.dumps(RECORD | {"csv": "1" * (5 << 20)}))
    (tmp_path / "r.jsonl").write_text("\n".join(lines))
    (tmp_path / "loop").symlink_to(tmp_path)
    sources, skipped = import_sources([tmp_path])
    assert [source.id for source in sources] == ["good"]
    assert {name: why.reason for name, why in skipped.items()} == {
        "deep/partial": "a file is missing",
        "latin": "its script reads a data.csv that isn't UTF-8",
        "r:1": "it can't be read",
        "r:2": "it can't be read",
        "r:3": "its table is missing or empty",
        "r:4": "it is over 4 MiB",
        "twin": "it repeats another source",
    }
    assert "summary" in skipped["r:2"].detail


def test_charts_of_one_table_share_a_split_and_keep_their_own_ids(tmp_path):
    records = [
        RECORD | {"id": "same", "csv": f"n\n{table}\n", "summary": f"Chart {chart}."}
        for table in range(100)
        for chart in range(2)
    ]
    (tmp_path / "r.jsonl").write_text("\n".join(map(json.dumps, records)))
    sources, _ = import_sources([tmp_path])
    assert len({source.id for source in sources}) == 200
    assert len({(source.table, source.split) for source in sources}) == 100
    assert 20 <= sum(source.split == "test" for source in sources) <= 60
    assert len(import_sources([tmp_path], limit=3)[0]) == 3


@pytest.mark.parametrize(
    ("name", "message"),
    [(None, "doesn't exist"), ("chart.py", "holds no sources"), ("x.parquet", "as Parquet")],
)
def test_a_wrong_path_is_an_error(tmp_path, name, message):
    if name:
        (tmp_path / name).write_text("text")
    with pytest.raises(VisAuditError, match=message):
        import_sources([tmp_path / (name or "absent")])
