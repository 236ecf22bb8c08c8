import json

import pytest

from visaudit.audit.inputs import load_subject
from visaudit.decoding import DecodingError, decode_script, decode_text
from visaudit.evidence.summary import read_summary
from visaudit.evidence.table import read_table

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("word", ["160 °C", "£5", "Ærø", "m²", "“Rain” – it’s", "Zürich"])
def test_a_lone_symbol_is_read_as_it_was_written(encoding, word):
    for text in (f"The chart {word} is blue.", f"name,n\n{word},5\nOslo,7\n"):
        assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_tables_summaries_and_notebooks_are_decoded_alike(tmp_path, encoding):
    cells = [{"cell_type": "code", "source": "town = 'Besançon'"}]
    texts = {
        "t.csv": "town,n\n" + "Oslo,1\n" * 40_000 + "Besançon,2\n",
        "s.txt": "Besançon is blue.",
        "n.ipynb": json.dumps({"cells": cells}, ensure_ascii=False),
    }
    for name, text in texts.items():
        (tmp_path / name).write_text(text, encoding=encoding)
    assert read_table(tmp_path / "t.csv").columns[0].cells[-1] == "Besançon"
    assert read_summary(tmp_path / "s.txt") == "Besançon is blue."
    assert "town = 'Besançon'" in load_subject(tmp_path / "n.ipynb").code


def test_a_script_is_decoded_as_python_decodes_it():
    assert decode_script("# coding: cp1252\r\n'é'".encode("cp1252")).endswith("2\n'é'")
    for content in ("'é'".encode("cp1252"), "'é'".encode("utf-16"), b"# coding: hex\n"):
        with pytest.raises(DecodingError, match="save it as UTF-8"):
            decode_script(content)
