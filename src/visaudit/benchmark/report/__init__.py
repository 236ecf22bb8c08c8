"""From runs to `arms`, from arms to `tables`, and from those to `formats` or `html`."""

from visaudit.benchmark.report.formats.terminal import print_report
from visaudit.benchmark.report.report import Report
from visaudit.benchmark.report.summary import Summary, summarise

__all__ = ["Report", "Summary", "print_report", "summarise"]
