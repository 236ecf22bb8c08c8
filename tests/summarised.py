"""A chart made in memory, and what one rule finds in it, given a summary."""

from visaudit.audit.case import Case, Evidence
from visaudit.audit.finding import Finding
from visaudit.audit.rules import rule_for
from visaudit.chart.model import Axis, Chart, Kind, Panel, Series, Text

BLUE, RED, GREEN = "#1f77b4", "#d62728", "#2ca02c"


def chart(title="Rain", x="Month", y="Rain (mm)", kind=Kind.BAR, colors=(BLUE, RED), limits=None):
    series = [
        Series(kind, ["May", "June"], values, name, color=color)
        for name, values, color in zip(("Oslo", "Rome"), ([50, 70], [40, 30]), colors, strict=True)
    ]
    axes = {
        "x": Axis(Text(x), "category", categories=["May", "June"]),
        "y": Axis(Text(y), limits=limits, fixed=bool(limits)),
    }
    return Chart("matplotlib", [Panel(series, axes)], Text(title))


def found(rule, summary, drawn):
    remarks = rule_for(rule).find(Case(drawn, Evidence({}, summary)))
    return [remark.message for remark in remarks if isinstance(remark, Finding)]
