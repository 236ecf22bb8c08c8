"""The broker: one warm, offline browser that draws the figures of every script."""

from visaudit.sandbox.browser.broker import render_plotly
from visaudit.sandbox.browser.chromium import RenderError, find_browser, require_browser

__all__ = ["RenderError", "find_browser", "render_plotly", "require_browser"]
