"""The data is drawn by another plotting function than the summary says."""

import re
from collections.abc import Iterator
from random import Random

from visaudit.benchmark.flaws.flaw import Admitted, Flaw, Refused, Subject, Verdict
from visaudit.benchmark.flaws.marks import data_series, in_turn, shuffled
from visaudit.benchmark.flaws.statements import matches, mentions
from visaudit.chart import Category, Chart, Kind, Panel, Series
from visaudit.edits import Program, change_kind

PROMPT = """\
Replace one plotting function or trace class with another at every call site: bars, lines, steps,
areas and points with one another; box with violin; pie with donut; treemap with pie or sunburst;
funnel with bars; candlestick with OHLC; heatmap with contours; and the reverse of each. Keep the
data, colours, names and labels. Remove or rename only the keywords that the new function refuses.
The summary must say what type the chart is. Decline if the change needs other surgery, loses
something that the summary describes (such as bubble sizes or error bars), or draws nothing."""

_FORM = r"[- ]?(?:chart|graph|plot|diagram|panel)s?"
_NAMES = {
    Kind.LINE: rf"line{_FORM}",
    Kind.STEP: rf"(?:step(?:ped)?|stair(?:case|step)?)(?:[- ]line)?"
    rf"(?:{_FORM}|[- ](?:curve|line|function)s?)|staircases?|as steps",
    Kind.AREA: rf"area{_FORM}|(?:stacked|filled|shaded|overlapping) areas?|stream ?graph",
    Kind.SCATTER: rf"(?:scatter|bubble|strip|dot){_FORM}|scatter|bubbles",
    Kind.BAR: rf"(?:bar|column){_FORM}|bars",
    Kind.HISTOGRAM: "histograms?",
    Kind.BOX: rf"box(?:[- ]and[- ]whiskers?)?{_FORM}|boxes",
    Kind.VIOLIN: "violins?",
    Kind.CANDLESTICK: "candle(?:stick)?s?",
    Kind.OHLC: rf"ohlc(?:{_FORM}| bars)",
    Kind.FUNNEL: "funnels?",
    Kind.HEATMAP: "heat[- ]?maps?",
    Kind.CONTOUR: "contours?",
    Kind.PIE: "pies?",
    Kind.DONUT: rf"donuts?|doughnuts?|ring{_FORM}",
    Kind.TREEMAP: "tree[- ]?maps?",
    Kind.SUNBURST: "sunbursts?",
}  # fmt: skip
_POLAR_NAMES = {
    Kind.LINE: "radar|spider",
    Kind.AREA: "radar|spider",
    Kind.BAR: rf"(?:wind|a|the|this|stacked) roses?|rose{_FORM}"
    "|(?:polar|radial) (?:bar|area)s?|coxcomb",
}
_MARKS = {
    Kind.LINE: "lines|curves|(?:as an?|one) (?:[a-z]+ ){0,2}(?:line|curve)",
    Kind.BAR: "columns|(?:each|one) bar",
    Kind.SCATTER: "dots|(?:each|one) (?:dot|point)",
}
"""Words that rule out only the kinds that look nothing like them."""
_OUTLINES = "(?:out)?lines?|polygons?|shapes?|filled|shaded"
_NOT_DATA = re.compile(r"(?:error|colou?r|trend|reference|dashed|dotted|grid|median|fitted)[- ]$")

_ALTERNATIVES = {
    Kind.LINE: ("scatter", "bar", "area", "step"),
    Kind.STEP: ("line", "scatter"),
    Kind.AREA: ("line", "bar"),
    Kind.SCATTER: ("line", "bar"),
    Kind.BAR: ("line", "scatter", "area"),
    Kind.HISTOGRAM: ("step", "line"),
    Kind.BOX: ("violin",),
    Kind.VIOLIN: ("box",),
    Kind.CANDLESTICK: ("ohlc",),
    Kind.OHLC: ("candlestick",),
    Kind.FUNNEL: ("bar",),
    Kind.HEATMAP: ("contour",),
    Kind.PIE: ("donut", "funnel_area", "bar"),
    Kind.DONUT: ("pie", "funnel_area"),
    Kind.TREEMAP: ("sunburst", "pie"),
    Kind.SUNBURST: ("treemap",),
}
_LINE_LIKE = (Kind.LINE, Kind.STEP, Kind.AREA)


def _said(subject: Subject, pattern: str | None) -> str | None:
    for said in matches(subject.summary, pattern) if pattern else ():
        in_title = mentions(subject.reference.title.text, said.words) and said.before.count('"') % 2
        if said.affirmed and not in_title and not _NOT_DATA.search(said.before):
            return said.sentence
    return None


def _evidence(subject: Subject, panel: Panel, old: Kind, new: str) -> str | None:
    """The sentence that says `old` and so rules out `new`."""
    names = _POLAR_NAMES if panel.polar else _NAMES
    alike = old in _LINE_LIKE and new in _LINE_LIKE
    # Dots on a radar's spokes are still a radar, unless the summary speaks of its lines.
    dotted = old in _LINE_LIKE and new == "scatter" and not _said(subject, _OUTLINES)
    if panel.polar and (alike or dotted):
        return None
    others = {series.kind for _, series in data_series(subject.reference)}
    if (
        new not in others
        and _said(subject, names.get(Kind(new)))
        and (old, new) != ("funnel", "bar")
    ):
        return None
    return _said(subject, names.get(old)) or (None if alike else _said(subject, _MARKS.get(old)))


def _stacks(panel: Panel, kind: Kind) -> bool:
    peers = [series for series in panel.series if series.kind is kind]
    return kind in (Kind.BAR, Kind.AREA) and len(peers) > 1 and any(any(s.base) for s in peers)


def _targets(subject: Subject) -> list[tuple[Series, str]]:
    firsts = {series.kind: (panel, series) for panel, series in data_series(subject.chart)[::-1]}
    return [
        (series, new)
        for panel, series in firsts.values()
        if not _stacks(panel, series.kind) or panel.polar or _said(subject, r"stack\w*|on top of")
        for new in _ALTERNATIVES.get(series.kind, ())
        if _evidence(subject, panel, series.kind, new)
    ]


def declines(subject: Subject) -> str | None:
    if all({"size", "shade"} & series.extras.keys() for _, series in data_series(subject.chart)):
        return "sizes, shades or error bars are lost with the type"
    return None if _targets(subject) else "the summary doesn't state the chart's type"


def candidates(subject: Subject, chance: Random) -> Iterator[str]:
    program, targets = Program(subject.code), shuffled(_targets(subject), chance)
    # Opaque bars or areas, drawn one over another, would hide whole series.
    crowded = len(data_series(subject.chart)) > 1
    targets.sort(key=lambda target: crowded and target[1] in ("bar", "area"))
    targets.sort(key=lambda target: "below" in target[0].extras and target[1] != "line")
    return in_turn((change_kind(program, subject.chart, s, new) for s, new in targets), width=4)


def _layout(chart: Chart) -> tuple[set[str], set[str]]:
    """Which axes hold categories, and what the legends say."""
    keys = {key for p in chart.panels for key, axis in p.axes.items() if axis.scale == "category"}
    return keys, {entry.text for legend in chart.legends for entry in legend.entries}


def _rearranged(before: Chart, after: Chart) -> bool:
    """Labels that stay where they were while the data turns would be a second flaw."""
    (keys, entries), (new_keys, new_entries) = _layout(before), _layout(after)
    lying, still = (any(s.horizontal for _, s in data_series(chart)) for chart in (before, after))
    turned = (keys and new_keys and not keys & new_keys) or (
        lying and not still and "y" not in new_keys
    )
    return bool(turned or (entries and entries != new_entries))


def _bins_lost(subject: Subject, flawed: Chart) -> bool:
    """Whether a histogram's chosen bins show neither in the flawed chart nor in the summary."""
    chosen = re.search(r"\b(?:n?bins[xy]?|binwidth|[xy]bins)", subject.code)
    stated = _said(subject, "bins?|binned|bands?|classes|intervals?|buckets?")
    spots = {spot for _, series in data_series(flawed) for spot in series.at}
    shown = all(spots >= set(series.at) for _, series in data_series(subject.chart))
    return bool(chosen and not stated and not shown)


def admits(subject: Subject, flawed: Chart) -> Verdict:
    before, after = data_series(subject.chart), data_series(flawed)
    olds, news = ([series.kind for _, series in placed] for placed in (before, after))
    gone = {kind for kind in olds if news.count(kind) < olds.count(kind)}
    come = {kind for kind in news if news.count(kind) > olds.count(kind)}
    if len(gone) != 1 or len(come) != 1 or gone & set(news):
        return Refused("not exactly one kind of mark is replaced, everywhere")
    (old,), (new,) = gone, come
    panel = next(panel for panel, series in before if series.kind is old)
    if _rearranged(subject.chart, flawed) and not old.is_part:
        return Refused("the axes or the legend change with the type")
    if len(after) < len(before) and old not in (Kind.HEATMAP, Kind.PIE):
        return Refused("a series is lost with the type")
    if old is Kind.HISTOGRAM and _bins_lost(subject, flawed):
        return Refused("the bins are lost with the type")
    for channel in ("size", "shade", "below"):
        had, has = (any(channel in s.extras for _, s in placed) for placed in (before, after))
        if had and not has:
            return Refused("sizes, shades or error bars are lost with the type")
    if not any(series.kind is old for series, _ in _targets(subject)):
        return Refused("the summary doesn't state the chart's type")
    evidence = _evidence(subject, panel, old, new)
    return Admitted(evidence) if evidence else Refused("the summary allows the new type too")


FLAW = Flaw(
    category=Category.WRONG_CHART_TYPE,
    prompt=PROMPT,
    declines=declines,
    candidates=candidates,
    admits=admits,
)
