"""Share one summary among a script's several figures."""

import re
from collections.abc import Sequence
from itertools import pairwise

from visaudit.audit import shown
from visaudit.chart.model import Chart
from visaudit.evidence.summary.prose import Prose, Stretch, parse
from visaudit.evidence.summary.titles import Standing, titles
from visaudit.evidence.summary.words import stems

_NEXT_FIGURE = re.compile(
    r"\s*(?:#+ )?(?:Fig(?:ure|\.)? ?\w?\d|(?:Chart|Plot) \d"
    r"|(?:The|A) (?:first|second|third|fourth|next|last|other|final) (?:\w+ ){0,2}"
    r"(?:figure|chart|plot|graph))"
)


def share_summary(summary: str, charts: Sequence[Chart]) -> list[str]:
    """Each passage goes to the figure with which it has most words in common.

    The other passages are blanked, not cut, so that line numbers hold.
    """
    if len(charts) == 1 or not summary.strip():
        return [summary] * len(charts)
    words = [
        set(stems(" ".join(shown.titles(c) | shown.axis_labels(c) | shown.names(c))))
        for c in charts
    ]
    parts = [""] * len(charts)
    for passage in _passages(parse(summary)):
        text = summary[passage.start : passage.end]
        said = set(stems(text))
        fits = [len(said & own) ** 2 / (len(own) or 1) for own in words]
        # Among equals, the first figure that has no passage yet.
        owner = max(range(len(charts)), key=lambda i: (fits[i], not parts[i].strip()))
        for index in range(len(charts)):
            parts[index] += text if index == owner and fits[owner] else re.sub(r"[^\n]", " ", text)
    return parts


def _passages(prose: Prose) -> list[Stretch]:
    """A passage starts at a paragraph, at "Figure 2", or at a further title."""
    titled = sorted(
        {
            prose.sentence(c.place.start).start
            for c in titles(prose)
            if c.standing >= Standing.PLACED and not c.of_panel
        }
    )
    starts = {0, *(found.end() for found in re.finditer(r"\n\s*\n", prose.raw))}
    starts |= {s.start for s in prose.sentences if _NEXT_FIGURE.match(prose.text, s.start)}
    for earlier, later in pairwise(titled):
        if not any(earlier < start <= later for start in starts):
            starts.add(later)
    ordered = sorted(starts)
    return list(map(Stretch, ordered, [*ordered[1:], len(prose.raw)]))
