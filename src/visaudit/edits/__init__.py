"""Small changes to a script that keep its formatting.

Nothing here runs a script. Each operation lazily yields candidate scripts, likeliest first; the
caller runs them, and keeps the first that changes its target and nothing else.
"""

from visaudit.edits.colors import recolor, repaint, rescale
from visaudit.edits.exchanges import exchange_values
from visaudit.edits.filters import Selection
from visaudit.edits.kinds import change_kind
from visaudit.edits.legends import add_legend, remove_legend
from visaudit.edits.limits import free_limits, set_limits
from visaudit.edits.names import exchange_names
from visaudit.edits.numbers import renumber
from visaudit.edits.program import Change, Program, operation
from visaudit.edits.series import remove_series
from visaudit.edits.source import Edit
from visaudit.edits.texts import exchange_texts, relabel, retext

__all__ = [
    "Change",
    "Edit",
    "Program",
    "Selection",
    "add_legend",
    "change_kind",
    "exchange_names",
    "exchange_texts",
    "exchange_values",
    "free_limits",
    "operation",
    "recolor",
    "relabel",
    "remove_legend",
    "remove_series",
    "renumber",
    "repaint",
    "rescale",
    "retext",
    "set_limits",
]
