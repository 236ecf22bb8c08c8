"""Change titles, labels and names."""

import ast
from collections.abc import Iterator, Sequence
from itertools import islice, product, takewhile

from visaudit.chart import Chart, Origin, Panel
from visaudit.chart.text import plain, same_text
from visaudit.edits.canvas import handles, updating, updating_axis
from visaudit.edits.grammars import grammar_of
from visaudit.edits.notation import color_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, string

_SETTERS = ("title", "label", "text")
_MOST_PAIRS = 6


def spellings(program: Program, nodes: list[ast.AST], text: str) -> list[ast.AST]:
    """The nodes that spell a text: strings and, for columns, attributes and keywords."""
    found = []
    for node in nodes:
        value = string(node)
        if value is not None and not isinstance(program.parents[node], ast.JoinedStr):
            found += [node] if same_text(value, text) else []
        elif isinstance(node, ast.Attribute | ast.keyword):
            found += [node] if getattr(node, "attr", getattr(node, "arg", "")) == text else []
        elif isinstance(node, ast.Constant) and type(node.value) is int:
            found += [node] if str(node.value) == text else []
    # A column `ph` beside a label "pH" is another word.
    return [node for node in found if plain(string(node) or text) == plain(text)] or found


def respelling(program: Program, node: ast.AST, text: str) -> Edit:
    if isinstance(node, ast.Attribute):
        return program.renaming(node, text)
    if isinstance(node, ast.keyword):
        return Edit(program.start(node), program.start(node) + len(node.arg or ""), text)
    if string(node) is None and text.isdecimal():
        return program.replacing(node, text)
    return program.rewording(node, text)


def _shared(ones: list[str], others: list[str]) -> int:
    pairs = zip(ones, others, strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def _differing_words(old: str, new: str) -> tuple[str, str]:
    before, after = old.split(" "), new.split(" ")
    head = _shared(before, after)
    tail = _shared(before[head:][::-1], after[head:][::-1])
    return " ".join(before[head : len(before) - tail]), " ".join(after[head : len(after) - tail])


def _in_part(program: Program, nodes: Sequence[ast.AST], old: str, new: str) -> Iterator[Change]:
    """Change only the words that differ, which keeps markup, line breaks and f-string fields."""
    gone, come = _differing_words(old, new)
    if not gone or set(come) & set("\"'\\{}\n"):
        return
    for node in nodes:
        if string(node) is not None or isinstance(node, ast.JoinedStr):
            text = program.text(node)
            if text.count(gone) == 1 and not isinstance(program.parents[node], ast.JoinedStr):
                yield [program.replacing(node, text.replace(gone, come))]


def _retexting(program: Program, origin: Origin, old: str, new: str) -> Iterator[Change]:
    fed = program.feeding(origin)
    exact = [node for node in spellings(program, fed, old) if isinstance(node, ast.Constant)]
    marked_up = [node for node in exact if string(node) != old]
    yield from _in_part(program, marked_up, old, new)
    for node in exact:
        if not _is_key(program, node):
            yield [respelling(program, node, new)]
    calls = program.calls(origin)[:1]
    if not exact:
        yield from islice(_in_part(program, fed, old, new), 2)
    for call in calls:
        given = argument(call, 0, "label", "t") if called(call).endswith(_SETTERS) else None
        if given is not None:
            yield [program.replacing(given, program.literal(new))]


def _is_key(program: Program, node: ast.AST) -> bool:
    """Whether a string picks out data, so that changing it alone would break the script."""
    parent = program.parents[node]
    if isinstance(parent, ast.keyword):
        return parent.arg in ("x", "y", "hue", "color", "index_col", "id_vars")
    return isinstance(parent, ast.Subscript) or node in getattr(parent, "keys", ())


def _everywhere(program: Program, old: str, new: str) -> Change:
    return [respelling(program, node, new) for node in spellings(program, program.nodes, old)]


@operation
def retext(program: Program, origin: Origin, old: str, new: str) -> Iterator[Change]:
    """Make the text that came from `origin` read `new`."""
    yield from _retexting(program, origin, old, new)
    yield _everywhere(program, old, new)
    for node in spellings(program, program.nodes, old):
        yield [respelling(program, node, new)]


@operation
def reword_part(program: Program, origin: Origin, old: str, new: str) -> Iterator[Change]:
    """Make one line of the text that came from `origin` read `new`."""
    for node in program.feeding(origin):
        if old in (text := string(node) or "") and not isinstance(
            program.parents[node], ast.JoinedStr
        ):
            yield [program.rewording(node, text.replace(old, new, 1))]
    yield from _in_part(program, program.feeding(origin), old, new)


@operation
def relabel(program: Program, chart: Chart, panel: Panel, key: str, new: str) -> Iterator[Change]:
    """Label an axis, even one that has no label or takes it from a column."""
    label, text = panel.axes[key].label, program.literal(new)
    # A grammar's default label is a field's name, which only a title can stand in for.
    if label.text and not (grammar_of(program, chart) and len(label.origin) > 1):
        yield from islice(_retexting(program, label.origin, label.text, new), 3)
    if grammar := grammar_of(program, chart):
        yield from grammar.labelling(program, panel, key, text)
    elif chart.library == "plotly" and key == "color":
        yield from updating(program, "update_layout", coloraxis_colorbar_title_text=text)
    elif chart.library == "plotly":
        yield from updating_axis(program, chart, panel, key, "title_text", text)
    elif key != "color":
        for handle in handles(program, chart, panel, key):
            call = f"{handle.setter(key[0] + 'label')}({text})"
            yield [program.inserting_after(handle.after, call)]


def _unlikeness(program: Program, pair: tuple[ast.AST, ast.AST]) -> tuple[bool, bool, bool]:
    """Two words are likeliest to have been confused where they play the same part."""
    a, b = (program.parents[node] for node in pair)
    alike = type(a) is type(b) and getattr(a, "arg", None) == getattr(b, "arg", None)
    apart = a is not b and isinstance(a, ast.List | ast.Tuple | ast.Dict)
    return not alike, only_styles(program, pair[0]), apart


def only_styles(program: Program, name: ast.AST) -> bool:
    """Whether a name stands in a palette or an order, where it says nothing of the data."""
    holder = program.parents[name]
    if isinstance(holder, ast.Dict):
        return name in holder.keys and all(map(color_of, holder.values))
    return str(getattr(program.parents.get(holder), "arg", "")).endswith("order")


def exchanging_texts(
    program: Program, origin_a: Origin, a: str, origin_b: Origin, b: str
) -> Iterator[Change]:
    firsts = spellings(program, program.nearest_first(origin_a), a)
    seconds = spellings(program, program.nearest_first(origin_b), b)
    if not firsts or not seconds:
        return
    a, b = string(firsts[0]) or a, string(seconds[0]) or b

    def swapped(ones: list[ast.AST], others: list[ast.AST]) -> Change:
        return [respelling(program, n, b) for n in ones] + [
            respelling(program, n, a) for n in others
        ]

    pairs = sorted(product(firsts[:4], seconds[:4]), key=lambda p: _unlikeness(program, p))
    likely = [pair for pair in pairs if not _unlikeness(program, pair)[0]] or pairs
    # A name repeated down the rows of a table changes in all of them or in none.
    repeated = len(firsts) > 3 and len(seconds) > 3
    for one, other in [] if repeated else likely[:2]:
        yield swapped([one], [other])
    yield swapped(firsts, seconds)
    for one, other in likely[:_MOST_PAIRS]:
        yield swapped([n for n in firsts if n is not one], [n for n in seconds if n is not other])
        yield swapped([one], [other])


exchange_texts = operation(exchanging_texts)
"""Put text `a` where `b` stands, and `b` where `a` does: names, labels or columns."""
