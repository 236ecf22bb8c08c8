"""Bring a series back: undo what filters it out, or write it in beside a sibling."""

from visaudit.edits.restoring.afresh import draw_afresh
from visaudit.edits.restoring.cloning import clone
from visaudit.edits.restoring.dressing import palettes
from visaudit.edits.restoring.filters import unfilter
from visaudit.edits.restoring.records import Drawn, Look, Member, Missing
from visaudit.edits.restoring.traces import names_left

__all__ = [
    "Drawn",
    "Look",
    "Member",
    "Missing",
    "clone",
    "draw_afresh",
    "names_left",
    "palettes",
    "unfilter",
]
