"""An element is repainted against what the summary says of its colour."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import data_series, in_turn, shuffled, true_name
from visaudit.benchmark.flaws.statements import Statement, mentions, statement_at, stems
from visaudit.chart import Category, Chart, Series
from visaudit.chart.color import distance, same_color
from visaudit.chart.color_words import color_for, find_color_words, names_color
from visaudit.chart.text import plain
from visaudit.edits import Program, repaint
from visaudit.edits.colors import color_literals
from visaudit.edits.notation import FORMAT
from visaudit.edits.syntax import string

PROMPT = """\
Repaint one visible element in a clearly different colour, so that it contradicts what the summary
says of that element's colour. Keep the script's notation (a name for a name, hex for hex), and
don't reuse another series' colour.
Trace the literal that you edit to the mark that it paints. Decline if the literal is unused or
overridden, or if the summary doesn't say unambiguously which element has the colour."""

CLEARLY = 22.0
"""The CIEDE2000 distance that the new colour keeps from the old, and nearly so from the rest."""

_PAINTS = {
    "red": ("firebrick crimson indianred", "#c0392b #d1495b #d62728"),
    "blue": ("steelblue royalblue dodgerblue", "#2b6cb0 #3b7dd8 #1f77b4"),
    "green": ("seagreen forestgreen mediumseagreen", "#2e8b57 #3a9d5d #2ca02c"),
    "orange": ("darkorange orange", "#e67e22 #f28e2b #ff7f0e"),
    "purple": ("rebeccapurple mediumpurple darkorchid", "#7b4fa3 #8e44ad #9467bd"),
    "brown": ("saddlebrown sienna", "#8c564b #7f5539"),
    "pink": ("hotpink palevioletred", "#e377c2 #e75a9b"),
    "grey": ("dimgray gray", "#7f7f7f #6c757d"),
}


class Claim(NamedTuple):
    """The summary says that this series, or its marks of this colour, are `word`."""

    series: Series
    color: str
    word: str
    sentence: str


def _color_words(subject: Subject) -> list[tuple[str, Statement]]:
    """The summary's colour words, but for those in names such as "Green waste"."""
    chart, found = subject.reference, []
    texts = [chart.title.text, *(series.name for _, series in chart.all_series())]
    texts += [name for p in chart.panels for axis in p.axes.values() for name in axis.categories]
    names = [
        said for text in texts if find_color_words(text) for said in mentions(subject.summary, text)
    ]
    for word, start, end in find_color_words(plain(subject.summary)):
        said = statement_at(subject.summary, start, end)
        named = any(
            name.sentence == said.sentence
            and len(name.before) <= len(said.before) < len(name.before) + len(name.words)
            and (len(name.words) > len(said.words) or said.words[0].isupper())
            for name in names
        )
        if said.affirmed and not named:
            found.append((word, said))
    return found


def _beside(said: Statement, name: str) -> bool:
    """Whether the name stands in the same sentence."""
    return bool(stems(name) & stems(said.sentence + ".") - {"the", "and", "of", "in"})


def _claims(subject: Subject) -> list[Claim]:
    words, placed = _color_words(subject), data_series(subject.chart)
    palette = {c for _, series in placed for c in series.colors or [series.color]}
    claims = []
    for panel, series in placed:
        for color in series.color_scale[-1:] or dict.fromkeys(series.colors or [series.color]):
            names = [true_name(subject, series), series.parent, panel.title.text]
            names += [
                str(at) for i, at in enumerate(series.at) if series.colors[i : i + 1] == [color]
            ]
            for word, said in words:
                if not names_color(word, color) or word == "white":
                    continue
                # With no name beside it, a word must pick out one colour of the chart's few.
                rivals = [c for c in palette if names_color(word, c) and not same_color(c, color)]
                nameless = not names[0] or len(palette) == 1 or bool(series.color_scale)
                if any(_beside(said, name) for name in names) or (nameless and not rivals):
                    claims.append(Claim(series, color, word, said.sentence))
                    break
    return claims


def declines(subject: Subject) -> str | None:
    return None if _claims(subject) else "the summary gives no element's colour"


def _is_clear(subject: Subject, claim: Claim, color: str) -> bool:
    others = {c for _, s in data_series(subject.chart) for c in s.colors or [s.color] if c}
    return (
        distance(color, claim.color) >= CLEARLY
        and not names_color(claim.word, color)
        and (len(others) > 12 or all(distance(color, other) >= 0.6 * CLEARLY for other in others))
    )


def _scripts(subject: Subject, program: Program, claim: Claim, chance: Random) -> Iterator[str]:
    literals = color_literals(program, program.feeding(claim.series.origin), claim.color)
    old = (string(literals[0]) or "#") if literals else ""
    spoken = {word.split()[-1] for word, _ in _color_words(subject)}
    for word in sorted(shuffled(_PAINTS, chance), key=lambda word: word in spoken):
        names, codes = _PAINTS[word]
        new = chance.choice((codes if old.startswith(("#", "rgb")) else names).split())
        if claim.series.color_scale or old.startswith("tab:") or FORMAT.fullmatch(old):
            new = word
        if _is_clear(subject, claim, new if new.startswith("#") else color_for(new)):
            yield from repaint(program, subject.chart, claim.series, new, claim.color)
            return


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    program, claims = Program(subject.code), shuffled(_claims(subject), chance)
    return in_turn((_scripts(subject, program, claim, chance) for claim in claims[:4]), width=2)


def _paints(series: Series) -> list[str]:
    return series.color_scale[-1:] or series.colors or [series.color] * len(series.values)


def admits(subject: Subject, flawed: Chart) -> Verdict:
    before, after = data_series(subject.chart), data_series(flawed)
    changed = [
        (series, old, new)
        for (_, series), (_, repainted) in zip(before, after, strict=False)
        for old, new in zip(_paints(series), _paints(repainted), strict=False)
        if not same_color(old, new)
    ]
    if len(before) != len(after) or len({(old, new) for _, old, new in changed}) != 1:
        return Refused("not exactly one colour is replaced")
    # Every series that is repainted must be one that the summary's word can restore.
    claims = [c for c in _claims(subject) if c.color == changed[0][1]]
    covered = {true_name(subject, claim.series) for claim in claims}
    if not claims or any(true_name(subject, series) not in covered for series, *_ in changed):
        return Refused("the summary doesn't give that element's colour")
    if not _is_clear(subject, claims[0], changed[0][2]):
        return Refused("the new colour isn't clearly different")
    return Admitted(claims[0].sentence)


FLAW = Flaw(
    category=Category.COLOR_CONTRADICTION,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
