"""Bring a series back: undo what filters it out, or write it in beside a sibling."""

from visaudit.edits.restoring.cloning import clone
from visaudit.edits.restoring.filters import unfilter
from visaudit.edits.restoring.records import Member, Missing
from visaudit.edits.restoring.twins import draw_on_twin

__all__ = ["Member", "Missing", "clone", "draw_on_twin", "unfilter"]
