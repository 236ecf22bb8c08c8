"""Give a title to a chart that has none."""

from collections.abc import Iterator

from visaudit.chart import Chart
from visaudit.edits.canvas import handles, updating
from visaudit.edits.grammars import grammar_of
from visaudit.edits.program import Change, Program, operation


@operation
def add_title(program: Program, chart: Chart, title: str) -> Iterator[Change]:
    text = program.literal(title)
    if grammar := grammar_of(program, chart):
        yield from grammar.titling(program, chart, text)
        return
    if chart.library == "plotly":
        yield from updating(program, "update_layout", title_text=text)
        return
    for handle in handles(program, chart, chart.panels[0]):
        setter = (
            handle.setter("title") if len(chart.panels) == 1 else f"{handle.axes}.figure.suptitle"
        )
        yield [program.inserting_after(handle.after, f"{setter}({text})")]
