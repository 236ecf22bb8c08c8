"""From runs to figures (`metrics`, `summary`), and from figures to the page (`terminal`)."""

from visaudit.benchmark.report.summary import Summary, summarise
from visaudit.benchmark.report.terminal import print_report

__all__ = ["Summary", "print_report", "summarise"]
