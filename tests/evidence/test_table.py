import csv
import io
import random
from contextlib import suppress

import openpyxl
import pandas as pd
import pytest

from visaudit.evidence.table import TableError, delimited, parse_table, read_table, reading, typed

CLEAN = "town,sales,share\nZürich,1234.5,12.5\nSão Paulo,980,7\nOslo,-15400,30.1\n"
EXPECTED = {
    "town": ["Zürich", "São Paulo", "Oslo"],
    "sales": [1234.5, 980, -15400],
    "share": [12.5, 7, 30.1],
}


def contents(table):
    def kept(cells):
        return [cell for row, cell in enumerate(cells) if row not in table.totals]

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
    "details of an export": "Station:,Oslo,\nHeight:,94,m\n\n" + CLEAN,
    "group names": "Place,Figures,\n" + CLEAN,
    "units in words": CLEAN.replace("share\n", "share\n,in thousand euros,of all sales\n"),
    "footnotes": CLEAN.replace("980", "980*").replace(".1", ".1 (p)") + "* rounded, a, b, c\n",
    "numbered footnotes": CLEAN.replace("980", "980¹") + "1 Includes suburbs\n2) Rounded, down\n",
    "a note in cells": CLEAN + "\nSource:,Town halls\nUpdated,2024\n",
    "a total and an average": CLEAN + "Total,-13185.5,49.6\nAverage,-4395.2,16.5\n",
    "sizes": CLEAN.replace("1234.5", "$0.0000012345B").replace("-15400", "-0.0154 million"),
    "invisible spaces": CLEAN.replace("980", "\xa0980\u200b"),
    "exponents": CLEAN.replace("980", "9.8E+02").replace("-15400", "-15.4k"),
}


@pytest.mark.parametrize("text", SAVED_AS.values(), ids=SAVED_AS)
def test_reads_the_same_table_however_it_is_saved(text):
    assert contents(parse_table(text)) == EXPECTED


def test_workbooks_parquet_and_frames(tmp_path):
    frame = pd.DataFrame(EXPECTED)
    frame.to_excel(tmp_path / "t.xlsx", index=False, startrow=2, startcol=1)
    frame.astype({"share": "float32"}).to_parquet(tmp_path / "t.parquet")
    for source in (tmp_path / "t.xlsx", tmp_path / "t.parquet", frame, frame.set_index("town")):
        assert contents(read_table(source)) == EXPECTED


def test_one_of_several_sheets_is_chosen_by_name(tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as book:
        pd.DataFrame(EXPECTED).assign(sales=0).to_excel(book, sheet_name="Draft", index=False)
        pd.DataFrame(EXPECTED).to_excel(book, sheet_name="Final", index=False)
    assert contents(read_table(tmp_path / "t.xlsx#final")) == EXPECTED
    for name in ("t.xlsx", "t.xlsx#Last"):
        with pytest.raises(TableError, match="Draft, Final"):
            read_table(tmp_path / name)


def workbook(folder, rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.create_sheet("Notes").append(["Version", 2])
    book.save(folder / "t.xlsx")
    return folder / "t.xlsx"


def test_merged_cells_name_each_of_their_rows_and_columns(tmp_path):
    rows = [
        ["Waste by town"],
        ["Town", "Year", "Glass", None, "Paper"],
        [None, None, "Homes", "Shops", "Homes", "Shops"],
        ["Oslo", 2023, 11, 12, 13, 14],
        [None, 2024, 21, 22, 23, 24],
        ["Rome", 2023, 31, 32, 33, 34],
        [None, 2024, 41, 42, 43, 44],
    ]
    merged = ["A1:F1", "A2:A3", "B2:B3", "C2:D2", "E2:F2", "A4:A5", "A6:A7"]
    read = contents(read_table(workbook(tmp_path, rows, merged)))
    assert [*read] == ["Town", "Year", "Glass Homes", "Glass Shops", "Paper Homes", "Paper Shops"]
    assert read["Town"] == ["Oslo", "Oslo", "Rome", "Rome"]
    assert read["Paper Homes"] == [13, 23, 33, 43]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        (["c", "=B2+B3", 1], "formula in B4 has no saved result"),
        (["c", "2,5", 1], "“1.234” under “x” may have decimals or thousands"),
        (["c", 7, "0,125"], "“1.234” under “x” may have decimals or thousands"),
    ],
)
def test_a_sheet_that_would_be_misread_is_refused(tmp_path, row, cause):
    with pytest.raises(TableError, match=cause):
        read_table(workbook(tmp_path, [["name", "x", "y"], ["a", 1.234, 0], ["b", 5, 0], row]))


@pytest.mark.parametrize(
    "header",
    [
        ",Glass,,Paper,\nTown,2023,2024,2023,2024",
        "Town,Glass,,Paper,\n,2023,2024,2023,2024",
        ",Glass,Glass,Paper,Paper\n,2023,2024,2023,2024\nTown,,,,",
    ],
)
def test_a_header_of_several_rows(header):
    read = contents(parse_table(f"{header}\nA,1,2,3,4\nB,5,6,7,8\nC,9,1,2,3\n"))
    assert [*read] == ["Town", "Glass 2023", "Glass 2024", "Paper 2023", "Paper 2024"]
    assert read["Paper 2023"] == [3, 7, 2]


@pytest.mark.parametrize(
    ("cell", "number"),
    [("x", None), ("closed", None), ("inf", None), ("n.d.", None), ("$ -", 0), ("(5)%", -5)],
)
def test_a_first_row_without_plain_numbers_is_still_data(cell, number):
    table = parse_table(f"town,a,b\nA,{cell},{cell}\nB,5,6\nC,9,1\nD,3,3\n")
    assert contents(table)["a"] == [number, 5, 9, 3]


def test_what_is_on_another_scale_is_no_number():
    share = parse_table("town,share\nA,12%\nB,0.15\nC,18\nD,20%\n").columns[1]
    assert (share.numbers, share.unread) == ([12, None, 18, 20], {"0.15"})
    assert parse_table("town,price\nA,$12\nB,€15\nC,$18\n").columns[1].numbers is None


def test_one_mark_for_thousands_makes_the_other_decimal():
    assert parse_table("a;b\nx;61 964,615\ny;1,234\n").columns[1].numbers == [61964.615, 1.234]


def test_subtotals_are_those_that_add_up():
    text = "area,n\nA,1\nB,2\nNorth total,3\nC,4\nTotal Recall,50\nD,5\nE,6\nSubtotal,11\n"
    assert parse_table(text).totals == {2: "North total", 7: "Subtotal"}


def test_blank_labels_stay_blank_unless_they_nest():
    table = parse_table("event,day,n\nLaunch,1,5\n,2,6\n,3,7\nSale,4,9\n,5,2\n")
    assert table.columns[0].cells == ["Launch", "", "", "Sale", ""]


def test_precision_lines_and_gaps():
    table = parse_table("Waits\n\nward,wait,n\nA,1.25,<10\nB,n/a,20\nC,3,30\nD,4,40\nE\n")
    _, wait, count = table.columns
    assert (wait.numbers, wait.precision) == ([1.25, None, 3, 4, None], 0.005)
    assert (count.numbers[:2], count.unread) == ([None, 20], {"<10"})
    assert (table.header_line, table.line_of(1)) == (3, 5)


@pytest.mark.parametrize(
    "header", ["2019,2020,2021", "20 cm,30 cm,40 cm", ",a,b", "a,a,a", "# of rooms,a,b"]
)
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
        ("a\tb\nx\t1.234\ny\t980\n", "may have decimals or thousands"),
        ("a,b\nx,1\ny,2\nz,3\n\na,c\nx,4\ny,5\n", "line 6 starts a second table"),
        ("a,b\nx,1\ny,2\nz,3\n\n2024\na,b\nx,4\ny,5\n", "line 6 starts a second table"),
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


def test_limits(monkeypatch, tmp_path):
    monkeypatch.setattr(typed, "_MAX_UNPACKED", 10)
    with pytest.raises(TableError, match="MiB unpacked"):
        read_table(workbook(tmp_path, [["a"], [1]]))
    monkeypatch.setattr(typed, "MAX_CELLS", 8)
    with pytest.raises(TableError, match="cells at most"):
        read_table(pd.DataFrame(EXPECTED))
    monkeypatch.setattr(delimited, "MAX_CELLS", 10)
    with pytest.raises(TableError, match="10 cells at most"):
        parse_table(CLEAN)
    monkeypatch.setattr(reading, "MAX_BYTES", 10)
    with pytest.raises(TableError, match="MiB at most"):
        parse_table(CLEAN)


@pytest.mark.parametrize("seed", range(3))
def test_any_numbers_come_back_as_written_or_are_refused(seed):
    chance, read = random.Random(seed), 0
    for _ in range(200):
        delimiter, point, group = chance.choice(
            [",.", ",.,", ";,", ";,.", ";, ", "\t.", "\t,", "\t.,", ";.'"]
        ).ljust(3, "_")
        form, places = chance.choice(["{}", "${}", "{} €", "{}%", "{}*"]), chance.randrange(4)
        marks = str.maketrans({".": point, ",": group.strip("_")})
        width, height = chance.randint(1, 4), chance.randint(3, 9)
        numbers = [
            [
                round(chance.uniform(-1, 9) * 10 ** chance.randrange(6), places)
                for _ in range(height)
            ]
            for _ in range(width)
        ]
        saved = io.StringIO()
        writer = csv.writer(saved, delimiter=delimiter)
        writer.writerows(chance.choice([[], [["Sales, by town"], []]]))
        writer.writerow(["town", *"abcd"[:width]])
        for number, row in enumerate(zip(*numbers, strict=True)):
            cells = (form.format(f"{n:,.{places}f}".translate(marks)) for n in row)
            writer.writerow([f"Town {number}", *cells])
        writer.writerows(chance.choice([[], [[], ["Source: halls; our sums"]]]))
        with suppress(TableError):
            columns = parse_table(saved.getvalue()).columns
            assert [column.numbers for column in columns[1:]] == numbers, saved.getvalue()
            read += 1
    assert read > 160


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
