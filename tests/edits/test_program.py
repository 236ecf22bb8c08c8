import ast

import pytest

from visaudit.chart import Span
from visaudit.edits import Program
from visaudit.edits.removal import orphans
from visaudit.edits.syntax import called, number, string


def origin_of(program, name):
    call = next(call for call in program.all_calls if called(call) == name)
    start, end = program.start(call), program.end(call)
    columns = [place - program.line_start(place) for place in (start, end)]
    return (Span(call.lineno, columns[0], call.end_lineno, columns[1]),)


def fed_numbers(code, name="bar"):
    program = Program(code)
    return [n for n in map(number, program.feeding(origin_of(program, name))) if n is not None]


@pytest.mark.parametrize(
    "code",
    [
        "v = [1, 2]\nother = [9]\nax.bar(x, v)",
        "v, other = [1, 2], [9]\nax.bar(x, v)",
        "for name, v in {'a': [1, 2]}.items():\n    ax.bar(x, v)\nother = [9]",
        "def draw(v, unused):\n    ax.bar(x, v)\ndraw([1, 2], 9)",
        "def load():\n    return [1, 2]\ndef other():\n    v = 9\nv = load()\nax.bar(x, v)",
        "v = []\nv.append(1)\nv.append(2)\nprint(v, 9)\nax.bar(x, v)",
        "df = read()\ndf.loc[1, 'v'] = 2\nax.set_xlim(9)\nax.bar(x, df.v)",
        "a = [n for n in [9]]\nv = [n for n in [1, 2]]\nax.bar(x, v)",
    ],
)
def test_feeding_finds_the_data_and_nothing_unrelated(code):
    assert sorted(fed_numbers(code)) == [1, 2]


def test_feeding_puts_the_nearest_first():
    assert fed_numbers("a = 3\nb = a + 2\nax.bar(x, b * 1)") == [1, 2, 3]


def test_feeding_follows_a_result_to_where_it_is_restyled():
    program = Program("bars = ax.bar(x, y)\nbars[2].set_color('red')\nax.set_title('no')")
    assert [s for s in map(string, program.feeding(origin_of(program, "bar"))) if s] == ["red"]


def test_a_chained_call_is_found_from_the_line_of_its_name():
    program = Program("(df\n   .sum()\n   .plot(kind='bar'))")
    assert [called(call) for call in program.calls((Span(3, 4, 3, 20),))] == ["plot"]


@pytest.mark.parametrize(
    ("code", "doomed", "expected"),
    [
        ("f(1, 2, k=3)\n", 3, "f(1, 2)\n"),
        ("v = (1, 2)\n", 1, "v = (2,)\n"),
        ("v = {'a': 1, 'b': 2}\n", 1, "v = {'b': 2}\n"),
        ("v = [\n    1,  # one\n    2,\n]\n", 1, "v = [\n    2,\n]\n"),
        ("if x:\n    1\n", 1, "if x:\n    pass\n"),
        ("a\n\n# about it\n1\n\nb\n", 1, "a\n\nb\n"),
    ],
)
def test_deleting_leaves_no_trace(code, doomed, expected):
    program = Program(code)
    assert program.delete(next(n for n in program.nodes if number(n) == doomed)) == expected


def test_orphans_are_what_only_the_removed_code_used():
    program = Program("x = [1]\nraw = [2]\na = raw * 2\nplot(x, a)\nplot(x)")
    unused = orphans(program, [program.tree.body[3]])
    assert sorted(map(program.text, unused)) == ["a = raw * 2", "raw = [2]"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("f()", "f(k=1)"),
        ("f(a, k=0)", "f(a, k=1)"),
        ("f((a + b))", "f((a + b), k=1)"),
        ("f(\n    a,\n)", "f(\n    a,\n    k=1,\n)"),
        ("f(n for n in a)", "f((n for n in a), k=1)"),
    ],
)
def test_setting_a_keyword_follows_the_layout_of_the_call(code, expected):
    program = Program(code)
    assert program.apply([program.setting(program.all_calls[0], "k", "1")]) == expected


def test_insertions_keep_indentation_line_ends_and_a_byte_order_mark():
    program = Program("\ufeffif é:\r\n\tf('é')")
    assert (
        program.insert_after(program.all_calls[0], "g()") == "\ufeffif é:\r\n\tf('é')\r\n\tg()\r\n"
    )


def test_rewording_keeps_the_quotes():
    program = Program("f('a', \"b\")")
    edits = [program.rewording(n, "x") for n in program.nodes if isinstance(n, ast.Constant)]
    assert program.apply(edits) == "f('x', \"x\")"
