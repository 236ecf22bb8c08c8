"""Bring a series back: undo what filters it out, or write it in beside a sibling."""

from visaudit.edits.restoring.cloning import clone
from visaudit.edits.restoring.dressing import palettes
from visaudit.edits.restoring.filters import unfilter
from visaudit.edits.restoring.records import Look, Member, Missing
from visaudit.edits.restoring.traces import names_left
from visaudit.edits.restoring.twins import draw_on_twin

__all__ = [
    "Look",
    "Member",
    "Missing",
    "clone",
    "draw_on_twin",
    "names_left",
    "palettes",
    "unfilter",
]
