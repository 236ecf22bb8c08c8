"""A plausible title that isn't the one that the summary gives."""

import re
from collections.abc import Iterator
from random import Random

from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import data_series, in_turn, shuffled
from visaudit.benchmark.flaws.statements import Statement, matches, mentions
from visaudit.benchmark.flaws.wording import derived, misworded, other_dimension
from visaudit.chart import Category, Chart, Text
from visaudit.chart.text import plain, same_text
from visaudit.edits import Program, retext

PROMPT = """\
Change the title's string, and nothing else, to a plausible title that is clearly wrong for this
chart: another measure, unit, period, group or direction. A paraphrase is not a flaw.
The summary must state the present title exactly, in one direct, affirmative clause. Decline if it
doesn't, if it also offers another title, or if the chart has no title."""

_CALLED = r"titled?|entitled|called|headed|heading|headline|named|captioned"
_CUE = re.compile(rf"\b(?:{_CALLED})(?: is| reads)?[:,]? $", re.IGNORECASE)
_PRESENTS = re.compile(
    r" (?:is (?:shown as |drawn as )?(?:an?|the title)|shows|plots|pairs|compares)\b"
)
_FIGURE_NUMBER = re.compile(r"(?:(?:Figure|Fig\.?|Chart|Exhibit) \w+[.:] )?")


def _titles(chart: Chart) -> list[Text]:
    return [chart.title, *(panel.title for panel in chart.panels)]


def _is_heading(said: Statement, title: str, summary: str) -> bool:
    """A caption opens with its title, alone or as the name of the chart."""
    if said.words != plain(title).removesuffix(".") or not _FIGURE_NUMBER.fullmatch(said.before):
        return False
    opens = said.words in plain(summary)[: len(title) + 16]
    headline = sum(word[0].isupper() for word in said.words.split()) > 2
    return (opens and said.after in ("", ".")) or bool(headline and _PRESENTS.match(said.after))


def _stated(subject: Subject, title: str) -> str | None:
    found = mentions(subject.summary, title)
    direct = [
        said
        for said in found
        if said.quoted or _CUE.search(said.before) or _is_heading(said, title, subject.summary)
    ]
    if not direct or not all(said.affirmed for said in direct):
        return None
    # A title in quotes that the reference has nowhere competes with the true one.
    shown = [text.text for text in _titles(subject.reference)]
    shown += [legend.title for legend in subject.reference.legends]
    shown += [a.label.text for panel in subject.reference.panels for a in panel.axes.values()]
    for rival in matches(subject.summary, r"(?:titled|title is|title reads) \"[^\"]+\""):
        words = rival.words.split('"')[1].rstrip(",")
        if rival.affirmed and not any(plain(words).rstrip(".") in plain(text) for text in shown):
            return None
    return direct[0].sentence


def _targets(subject: Subject) -> list[Text]:
    return [text for text in _titles(subject.chart) if _stated(subject, text.text)]


def declines(subject: Subject) -> str | None:
    if not any(text.text for text in _titles(subject.chart)):
        return "the chart has no title"
    return None if _targets(subject) else "the summary doesn't state the title"


def _other_scopes(subject: Subject, title: str, chance: Random) -> list[str]:
    """Titles on the same topic that the data doesn't bear out, for one with no word to confuse."""
    evidence, found = f"{subject.summary} {subject.table}", []
    if by := re.search(r"(?<= by )(?!\d)[^,:(]*[^,:( ]", title):
        dimension = other_dimension(by[0], evidence, chance)
        found.append(title[: by.start()] + dimension + title[by.end() :])
    panel, series = data_series(subject.reference)[0]
    axis = panel.axes.get(series.value_axis)
    if axis and len(axis.label.text) > 3 and not by:
        found.append(derived(re.sub(r" \(.*", "", axis.label.text), evidence, chance))
    names = sorted({s.name for s in panel.series if s.name and s.role == "data"})
    if len(names) > 1 and not by:
        found.append(f"{title} ({chance.choice(names)} only)")
    return shuffled(found, chance) or [f"{title} (forecast)"]


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    program = Program(subject.code)
    for title in _targets(subject):
        wrong = [*misworded(title.text, chance), *_other_scopes(subject, title.text, chance)]
        yield from in_turn(retext(program, title.origin, title.text, text) for text in wrong)


def admits(subject: Subject, flawed: Chart) -> Verdict:
    pairs = zip(_titles(subject.chart), _titles(flawed), strict=False)
    changed = [(old.text, new.text) for old, new in pairs if not same_text(old.text, new.text)]
    if len(changed) != 1 or not all(changed[0]):
        return Refused("not exactly one title is reworded")
    old, new = changed[0]
    if mentions(subject.summary, new):
        return Refused("the summary supports the wrong title too")
    evidence = _stated(subject, old)
    return Admitted(evidence) if evidence else Refused("the summary doesn't state the title")


FLAW = Flaw(
    category=Category.WRONG_TITLE,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
