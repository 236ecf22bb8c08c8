"""Take one edit back out of a script that has been edited since."""

import re
from difflib import SequenceMatcher
from itertools import pairwise

Hunk = tuple[int, int, list[str]]


def undo(before: str, after: str, latest: str) -> str | None:
    """`latest` without the edit from `before` to `after`. None where later edits overlap it."""
    base = _tokens(after)
    hunks = sorted(_hunks(base, _tokens(before)) + _hunks(base, _tokens(latest)))
    if any(second[0] < first[1] for first, second in pairwise(hunks)):
        return None
    for start, end, replacement in reversed(hunks):
        base[start:end] = replacement
    return "".join(base)


def _tokens(code: str) -> list[str]:
    return re.findall(r"\w+|\W", code)


def _hunks(old: list[str], new: list[str]) -> list[Hunk]:
    # Matching is quadratic, and most of a script lies before or after its edits.
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return [(head + i, head + j, new[k:m]) for tag, i, j, k, m in opcodes if tag != "equal"]


def _shared(a: list[str], b: list[str]) -> int:
    differing = (n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y)
    return next(differing, min(len(a), len(b)))
