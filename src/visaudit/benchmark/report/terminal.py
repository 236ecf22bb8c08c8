"""The main table, with a column for each run."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from visaudit.benchmark.episode import Ending
from visaudit.benchmark.report.metrics import Mean
from visaudit.benchmark.report.summary import Summary, mismatches
from visaudit.terminal import one_line

_RATES = {
    "Flawed charts": {
        "executable": "Executable",
        "recovered": "Recovered",
        "exact": "Recovered exactly",
        "recovery": "Recovery, graded",
        "preserved": "Preserved",
        "preservation": "Preservation, graded",
        "recovered_and_preserved": "Recovered and preserved",
    },
    "Correct charts": {
        "recognition": "Recognised",
        "correct_executable": "Executable",
        "correct_preserved": "Preserved",
        "correct_preservation": "Preservation, graded",
    },
}
_EFFORT = {
    "steps": "Tool steps",
    "executions": "Executions",
    "failed_executions": "Failed executions",
    "responses": "Model responses",
    "input_tokens": "Input tokens",
    "output_tokens": "Output tokens",
}
_LABEL_WIDTH, _RUN_WIDTH = 28, 21


def print_report(summaries: list[Summary], console: Console | None = None) -> None:
    console = console or Console()
    abreast = max(1, (console.width - _LABEL_WIDTH) // _RUN_WIDTH)
    for start in range(0, len(summaries), abreast):
        console.print(_table(summaries[start : start + abreast]))
    for note in _notes(summaries):
        console.print(Text(one_line(note)), soft_wrap=True)


def _table(runs: list[Summary]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    table.add_column(no_wrap=True)
    for run in runs:
        table.add_column(Text(one_line(run.header.settings.name)), justify="right", overflow="fold")
    rules = [run.header.settings.rules for run in runs]
    table.add_row("Track", *(each.track for each in rules))
    table.add_row("Evidence", *(each.condition for each in rules))
    if any(each.max_turns for each in rules):
        table.add_row("Turn budget", *(str(each.max_turns or "none") for each in rules))
    table.add_row("Episodes scored", *(f"{run.episodes:,}" for run in runs))
    table.add_row("Gaps", *(f"{run.gaps:,}" for run in runs))
    for ending in sorted({ending for run in runs for ending in run.endings} - {Ending.FINISHED}):
        counts = (f"{run.endings.get(ending, 0):,}" for run in runs)
        table.add_row(f"Ended: {ending.replace('_', ' ')}", *counts)
    for heading, rows in _RATES.items():
        if any(run.rates[name].denominator for run in runs for name in rows):
            table.add_row(heading, style="bold")
            for name, label in rows.items():
                table.add_row(f"  {label}", *(_rate(run.rates[name]) for run in runs))
    table.add_row("Mean of an episode", style="bold")
    for name, label in _EFFORT.items():
        if name == "steps" or any(run.efficiency[name].value for run in runs):
            table.add_row(f"  {label}", *(_number(run.efficiency[name]) for run in runs))
    if any(run.total.responses for run in runs):
        costs = [run.total.cost for run in runs]
        table.add_row("Total cost", *("unknown" if c is None else f"${c:,.4f}" for c in costs))
    return table


def _rate(mean: Mean) -> str:
    if mean.value is None:
        return "-"
    # Rounding must not turn a near miss into a perfect score, or a rare success into none.
    shown = min(max(mean.value, 0.001), 0.999) if 0 < mean.value < 1 else mean.value
    return f"{shown:.1%} of {mean.denominator:,}"


def _number(mean: Mean) -> str:
    return "-" if mean.value is None else f"{mean.value:,.1f} of {mean.denominator:,}"


def _notes(summaries: list[Summary]) -> list[str]:
    notes = []
    for run in summaries:
        for failure, count in list(run.failures.items())[:3]:
            notes.append(f"{run.folder}: {count:,} failed with {failure[:300]}")
        if unfinished := run.gaps - sum(run.failures.values()):
            notes.append(f"{run.folder}: {unfinished:,} not started or not finished.")
        if run.efficiency["responses"].value and not run.efficiency["steps"].value:
            notes.append(
                f"{run.folder}: the model never called a tool, so these are the scores of doing "
                "nothing. Check that it, and its server's chat template, support tool calls."
            )
    if differing := mismatches(summaries):
        notes.append(f"These runs don't compare: they differ in {', '.join(differing)}.")
    return notes
