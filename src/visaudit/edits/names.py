"""Exchange the names of two series."""

import ast
from collections.abc import Iterator
from itertools import islice

from visaudit.chart import Chart, Legend, Series
from visaudit.edits.canvas import handles, output_call
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import argument, called, receiver
from visaudit.edits.texts import exchanging_texts, only_styles, spellings


def _in_traces(program: Program, swap: dict[str, str]) -> Iterator[Change]:
    output = output_call(program)
    if output and isinstance(figure := receiver(output), ast.Name):
        update = f"t.update(name={program.literal(swap)}.get(t.name, t.name))"
        yield [program.inserting_before(output, f"{figure.id}.for_each_trace(lambda t: {update})")]


def _in_legend(program: Program, chart: Chart, legend: Legend, listed: str) -> Iterator[Change]:
    """Spell a matplotlib legend's texts out, which works wherever the names come from."""
    calls = [call for call in program.calls(legend.origin)[:1] if called(call) == "legend"]
    # seaborn's swatches are extra artists, so bare labels would land on the wrong ones.
    in_order = "seaborn" not in program.imports
    for handle in islice(handles(program, chart, chart.panels[legend.panel or 0]), 1):
        if in_order and not calls:
            yield [program.inserting_after(handle.after, f"{handle.name}.legend({listed})")]
        for call in calls:
            if texts := argument(call, 1, "labels") or argument(call, 0):
                yield [program.replacing(texts, listed)]
            elif in_order:
                yield [program.setting(call, "labels", listed)]
        owner = f"{handle.axes}.get_legend()"
        if legend.panel is None or handle.name.endswith(".ax"):
            owner = f"{handle.axes}.figure.legends[0]"
        loop = f"for text, name in zip({owner}.get_texts(), {listed}):\n    text.set_text(name)"
        last = max([handle.after, *map(program.statement, calls)], key=program.start)
        yield [program.inserting_after(last, loop)]


@operation
def exchange_names(program: Program, chart: Chart, a: Series, b: Series) -> Iterator[Change]:
    """Put each name on the other's marks, in the code's own words if it has them."""
    spelled = list(exchanging_texts(program, a.origin, a.name, b.origin, b.name))
    words = spellings(program, program.nodes, a.name)
    if any(only_styles(program, word) for word in words):
        # A palette would carry the colours along, unless the names change there too.
        spelled.sort(key=len, reverse=True)
    yield from spelled[:2] if not all(only_styles(program, word) for word in words) else ()
    swap = {a.name: b.name, b.name: a.name}
    for legend in chart.legends:
        texts = [swap.get(entry.text, entry.text) for entry in legend.entries]
        if grammar := grammar_of(program, chart):
            yield from grammar.renaming(program, chart, swap)
        elif chart.library == "plotly":
            yield from _in_traces(program, swap)
        elif a.name in texts and b.name in texts:
            yield from _in_legend(program, chart, legend, program.literal(texts))
    yield from spelled
