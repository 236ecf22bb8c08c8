import random

import pandas as pd
import pytest

from visaudit.evidence.table import TableError, delimited, parse_table, read_table, reading

CLEAN = "town,sales,share\nZürich,1234.5,12.5\nSão Paulo,980,7\nOslo,-15400,30.1\n"
EXPECTED = {
    "town": ["Zürich", "São Paulo", "Oslo"],
    "sales": [1234.5, 980, -15400],
    "share": [12.5, 7, 30.1],
}


def contents(table):
    def kept(cells):
        return [cell for row, cell in enumerate(cells) if row != table.totals]

    return {column.name: kept(column.numbers or column.cells) for column in table.columns}


SAVED_AS = {
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "tabs": CLEAN.replace(",", "\t"),
    "a hint": "sep=|\n" + CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", ", "),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "a title": "Sales by town, 2024\n\n" + CLEAN,
    "a padded title": "Sales,,\n,,\n" + CLEAN,
    "comments": "# made by a, b, c\n" + CLEAN,
    "empty rows": CLEAN.replace("\nOslo", "\n\n,,\nOslo") + "\n\n",
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "a row of units": CLEAN.replace("share\n", "share\n,(£),%\n"),
    "a repeated header": CLEAN.replace("Oslo", "town,sales,share\nOslo"),
    "totals": CLEAN + "Total,-13185.5,49.6\n",
    "a note": CLEAN + "\nSource: the town halls, 2024\n",
    "money": CLEAN.replace("1234.5,12.5", '"$1,234.50",12.5%').replace("-15400", '"($15,400)"'),
    "German": "town;sales;share\nZürich;1.234,5 €;12,5 %\nSão Paulo;980;7 %\nOslo;−15.400 €;30,1",
    "French": "town;sales;share\nZürich;1\u202f234,5;12,5\nSão Paulo;980;7\nOslo;-15 400;30,1",
    "exponents": CLEAN.replace("980", "9.8E+02").replace("-15400", "-15.4k"),
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_reads_the_same_table_however_it_is_saved(text):
    assert contents(parse_table(text)) == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "t.csv").write_text(CLEAN, encoding=encoding)
    assert contents(read_table(tmp_path / "t.csv")) == EXPECTED


def test_workbooks_parquet_and_frames(tmp_path):
    frame = pd.DataFrame(EXPECTED)
    frame.to_excel(tmp_path / "t.xlsx", index=False, startrow=2, startcol=1)
    frame.astype({"share": "float32"}).to_parquet(tmp_path / "t.parquet")
    for source in (tmp_path / "t.xlsx", tmp_path / "t.parquet", frame, frame.set_index("town")):
        assert contents(read_table(source)) == EXPECTED


def test_a_workbook_of_two_tables_is_ambiguous(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        for name in ("Draft", "Final"):
            pd.DataFrame(EXPECTED).to_excel(book, sheet_name=name)
    with pytest.raises(TableError, match="Draft, Final"):
        read_table(tmp_path / "t.xlsx")


def test_precision_lines_and_gaps():
    table = parse_table("Waits\n\nward,wait,n\nA,1.25,<10\nB,n/a,20\nC,3,30\nD,4,40\nE\n")
    _, wait, count = table.columns
    assert (wait.numbers, wait.precision) == ([1.25, None, 3, 4, None], 0.005)
    assert (count.numbers[:2], count.unread) == ([None, 20], {"<10"})
    assert (table.header_line, table.line_of(1)) == (3, 5)


@pytest.mark.parametrize("header", ["2019,2020,2021", "20 cm,30 cm,40 cm", ",a,b", "a,a,a"])
def test_unusual_headers(header):
    table = parse_table(f"{header}\n7,8.5,9\n4,2,6\n")
    assert len({column.name for column in table.columns}) == 3
    assert table.columns[1].numbers == [8.5, 2]


def test_a_row_of_samples_may_be_longer_than_the_header():
    table = parse_table("ward,waits\nA,1.5,2.5,3.5\nB,4.5,5.5,6.5,7.5\n")
    assert [column.numbers for column in table.columns][3:] == [[3.5, 6.5], [None, 7.5]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a;b\nx;1,234\ny;5\n", "line 2: “1,234” under “b” may have decimals or thousands"),
        ("a;b\nx;1.234\ny;5\n", "may have decimals or thousands"),
        ("a;b\nx;1,5\ny;2.5\n", "decimal comma"),
        ("a,b\nx,5\ny,1,234\nz,7\n", "line 3 has 3 cells"),
        ("a,b\nx,1,234\ny,2,500\n", "line 2 has 3 cells"),
        ("a,b\nBonn, DE,5\ny,6\nz,7\n", "line 2 has 3 cells"),
        ("wait\n1,5\n2,5\n3,25\n", "has 2 cells"),
        ('a,b\n"x,5\ny,6\nz,7\n', "line 2: a quotation mark"),
        ("3.5,7\n4.5,2\n", "needs a header"),
        ("a,b\n", "no rows"),
        (" \n", "no table"),
    ],
)
def test_what_is_ambiguous_is_refused_by_its_cause(text, cause):
    with pytest.raises(TableError, match=cause):
        parse_table(text)


@pytest.mark.parametrize("name", ["t.csv", "t.xlsx", "t.parquet", "t.xls", "missing.csv"])
def test_a_file_that_is_no_table_is_named(tmp_path, name):
    if name != "missing.csv":
        (tmp_path / name).write_bytes(bytes(range(256)) + b"\0")
    with pytest.raises(TableError, match=name):
        read_table(tmp_path / name)


def test_limits(monkeypatch):
    monkeypatch.setattr(delimited, "MAX_CELLS", 10)
    with pytest.raises(TableError, match="10 cells at most"):
        parse_table(CLEAN)
    monkeypatch.setattr(reading, "MAX_BYTES", 10)
    with pytest.raises(TableError, match="MiB at most"):
        parse_table(CLEAN)


def test_damaged_text_is_read_or_refused():
    chance = random.Random(3)
    pieces = [*',;\t"\n\r .-%$(e0７²٣#', "1e999", "Total", "\0", "sep=", "9" * 400]
    read = 0
    for _ in range(2500):
        text = chance.choice(list(SAVED_AS.values()))
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(["", *pieces]) + text[at + chance.choice([0, 1, 30]) :]
        try:
            table = parse_table(text)
        except TableError:
            continue
        read += 1
        for column in table.columns:
            assert column.name
            assert len(column.cells) == len(column.numbers or column.cells) == len(table.lines)
            assert all(abs(number) < float("inf") for number in column.numbers or [] if number)
    assert read > 500
