"""Which name each colour of a sentence goes with."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.names import Mention
from visaudit.evidence.summary.prose import Prose, Stretch
from visaudit.evidence.summary.vocabulary import BOUNDARY, LINKS, MARK, PAINTED, STOPS, either

# The words between a name and its colour, by what the link costs. Any other link costs more.
_NAME_THEN_COLOR = (
    (0, r"(?:'s?|-\w+)?(?: [\w'%-]+){0,3} ?[(\[](?:[^()]*[,;] ?)?(?:(?:drawn|shown) )?(?:in ?)?"
        r"(?:an? ?)?(?:solid|dashed|dotted)?"),
    (1, r"(?:'s?)?(?: (?!and |with )[\w'-]+){0,2}(?: \([^()]*\))?,?"
        rf"(?: (?!and |with |while )[\w-]+){{0,2}}? {PAINTED}"),
    (1, rf"(?: {MARK})? ?[:=—-]?"),
    (2, r"(?:, [^,]{1,30},)? (?:is |are )?(?:\w+ )?"
        r"(?:with|as|in|by|gets?|takes?|has|have)(?: an?| the)?"),
    (2, r",? (?:is |as |are |represented by |shown by )?(?:the|an?)(?: [\w-]+)?"),
    (2, rf"(?: (?!{either(STOPS | LINKS)} )\w+)?(?: forms?| makes? up| fills?)? the"),
)  # fmt: skip
_COLOR_THEN_NAME = (
    (1, rf"(?: {MARK})?,? (?:for|with|is|are|=|\(|marks?|shows?|denotes?|represents?"
        r"|stands? for|corresponds? to)(?: the)?"),
    (1, rf"(?: {MARK})? ?[:=(]?"),
    (2, rf"(?: [\w-]+)? {MARK}(?: (?!and |with |while )[\w-]+){{0,4}}? "
        r"(?:for|is|are|to|of|\w+s|denote|represent|show|give|mark)(?: the)?"),
    (3, rf"(?: [\w-]+)? {MARK},(?: the)?"),
    (3, r"\)?,? (?:is|are|represents?|shows?)(?: the)?"),
)  # fmt: skip
_FIRM, _FAR = 3, 12
_REACH = 120
_MOST_PAIRS = 2500

Subjects = dict[Stretch, tuple[str, bool]]
"""For a colour's place, its name and whether the wording is firm."""


def pair(
    prose: Prose,
    colors: dict[Stretch, str],
    names: list[Mention],
    agrees: Callable[[str, str], bool],
) -> Subjects:
    """Of one sentence: the pairing that keeps the order of both and has the plainest wordings."""
    if len(colors) * len(names) > _MOST_PAIRS:
        return {}
    listed: Subjects = {}
    for run in _lists(prose, list(colors), reach=0):
        listed |= _respectively(prose, run, names)
    # best[j]: the best pairing of the colours so far with the first j names, and its gain.
    best: list[tuple[float, Subjects]] = [(0, {})] * (len(names) + 1)
    for place in (place for place in colors if place not in listed):
        row = best[:1]
        for j, name in enumerate(names):
            options = [row[j], best[j + 1]]
            if (cost := _cost(prose, name, place)) < _FAR:
                gain = _FAR - cost + 8 * (cost <= _FIRM) + 1.5 * agrees(name.name, colors[place])
                options.append(
                    (best[j][0] + gain, best[j][1] | {place: (name.name, cost <= _FIRM)})
                )
            row.append(max(options, key=lambda option: option[0]))
        best = row
    if len(colors) == 1 and names and names[0].whole and not best[-1][1]:  # The sentence's subject.
        return dict.fromkeys(colors, (names[0].name, False))
    return best[-1][1] | listed | _in_parallel(prose, list(colors), names, best[-1][1])


def _in_parallel(
    prose: Prose, colors: list[Stretch], names: list[Mention], paired: Subjects
) -> Subjects:
    """Clauses that each hold one name and one colour leave no doubt, whatever their words."""
    sentence = prose.sentence(colors[0].start)
    cuts = [
        found.start() for found in BOUNDARY.finditer(prose.masked, sentence.start, sentence.end)
    ]
    clauses: dict[int, list[Mention]] = defaultdict(list)
    for name in names:
        clauses[bisect(cuts, name.place.start)].append(name)
    own = [clauses[bisect(cuts, color.start)] for color in colors]
    subjects = [found[0].name for found in own if len(found) == 1 and found[0].whole]
    if len(colors) < 2 or len(set(subjects)) < len(colors):
        return {}
    plain = all(paired.get(c, ("",))[0] == name for c, name in zip(colors, subjects, strict=True))
    return {c: (name, True) for c, name in zip(colors, subjects, strict=True) if plain}


def _lists(prose: Prose, places: list[Stretch], reach: int) -> list[list[Stretch]]:
    """Runs such as "A, B and C", with up to `reach` other words beside each item."""
    runs: list[list[Stretch]] = []
    for place in places:
        gap = prose.masked[runs[-1][-1].end : place.start] if runs else ""
        if re.fullmatch(rf"(?: \w+){{0,{reach}}}(?:(?:,|,? and) (?:the )?|/)", gap):
            runs[-1].append(place)
        else:
            runs.append([place])
    return [run for run in runs if len(run) > 1]


def _respectively(prose: Prose, run: list[Stretch], names: list[Mention]) -> Subjects:
    """Pair a list of colours with a list of as many names, in order."""
    near = {name.place: name.name for name in names}
    for listed in _lists(prose, list(near), reach=1):
        if len(listed) == len(run):
            gap = prose.masked[
                min(listed[-1].end, run[-1].end) : max(listed[0].start, run[0].start)
            ]
            firm = len(near) == len(run) and not BOUNDARY.search(gap)
            return {color: (near[name], firm) for color, name in zip(run, listed, strict=True)}
    # In "Search is blue, orange is Social", the colours only happen to be neighbours.
    return dict.fromkeys(run, ("", False)) if len(near) < 2 else {}


def _cost(prose: Prose, name: Mention, color: Stretch) -> int:
    forward = name.place.end <= color.start
    start, end = (name.place.end, color.start) if forward else (color.end, name.place.start)
    if not 0 <= end - start <= _REACH:
        return _FAR
    gap = re.sub(r"\s+", " ", prose.masked[start:end].lower().replace('"', "")).rstrip()
    for cost, pattern in _NAME_THEN_COLOR if forward else _COLOR_THEN_NAME:
        if re.fullmatch(pattern, gap):
            return cost + (not name.whole)
    if find_color_words(gap) or (not forward and gap.startswith(")")):
        return _FAR
    return 4 + len(gap.split()) // 3 + 3 * len(BOUNDARY.findall(gap)) + (not forward)
