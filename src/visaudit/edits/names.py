"""Exchange the names of two series."""

import ast
from collections.abc import Iterator
from itertools import islice

from visaudit.chart import Chart, Series
from visaudit.edits.canvas import handles, output_call
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.syntax import argument, called, receiver, string
from visaudit.edits.texts import exchanging_texts


def _in_legend(program: Program, chart: Chart, a: str, b: str) -> Iterator[Change]:
    """Spell the legend's texts out, which works wherever the names come from."""
    swap = {a: b, b: a}
    for legend in chart.legends:
        if not swap.keys() <= {entry.text for entry in legend.entries}:
            continue
        listed = program.literal([swap.get(entry.text, entry.text) for entry in legend.entries])
        if chart.library == "plotly":
            output = output_call(program)
            if output and isinstance(figure := receiver(output), ast.Name):
                update = f"t.update(name={program.literal(swap)}.get(t.name, t.name))"
                yield [
                    program.inserting_before(
                        output, f"{figure.id}.for_each_trace(lambda t: {update})"
                    )
                ]
            continue
        calls = [call for call in program.calls(legend.origin)[:1] if called(call) == "legend"]
        for call in calls:
            if texts := argument(call, 1, "labels") or argument(call, 0):
                yield [program.replacing(texts, listed)]
        for handle in islice(handles(program, chart, chart.panels[legend.panel or 0]), 1):
            marks = f"{handle.axes}.get_legend_handles_labels()[0]"
            for call in calls:
                if not call.args and not argument(call, None, "handles"):
                    yield [program.setting(call, "handles", f"{marks}, labels={listed}")]
            owner = f"{handle.axes}.get_legend()"
            if legend.panel is None or handle.name.endswith(".ax"):
                owner = f"{handle.axes.removesuffix('.ax')}.figure.legends[0]"
            loop = f"for text, name in zip({owner}.get_texts(), {listed}):\n    text.set_text(name)"
            last = max([handle.after, *map(program.statement, calls)], key=program.start)
            yield [program.inserting_after(last, loop)]


@operation
def exchange_names(program: Program, chart: Chart, a: Series, b: Series) -> Iterator[Change]:
    """Put each name on the other's marks, in the code's own words if it has them."""
    spelled = list(exchanging_texts(program, a.origin, a.name, b.origin, b.name))
    # A name that picks its series' data or colour takes them along, unless it moves everywhere.
    picks = any(
        string(node) in (a.name, b.name) and isinstance(program.parents[node], ast.Subscript)
        for node in program.nodes
    )
    reads = any(called(call) in ("read_csv", "DictReader") for call in program.all_calls)
    unlikely = reads and (picks or a.origin == b.origin)
    yield from spelled[: 1 if unlikely else 2]
    yield from _in_legend(program, chart, a.name, b.name)
    yield from spelled
