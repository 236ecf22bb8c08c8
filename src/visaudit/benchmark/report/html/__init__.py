"""An offline report: one light page, and beside it a page for each episode and the pictures."""

from visaudit.benchmark.report.html.site import write_html

__all__ = ["write_html"]
