"""Compare legends: each entry's text, and the series that its swatch points to."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from visaudit.chart.color import same_color
from visaudit.chart.compare.check import Aspect, Check, check_text
from visaudit.chart.compare.pairing import PanelPair
from visaudit.chart.compare.positions import word
from visaudit.chart.model import Chart
from visaudit.chart.text import as_number, plain


@dataclass
class _Entry:
    text: str
    color: str
    style: str
    targets: set[tuple[int, int]] = field(default_factory=set)
    """As indexes into the expected chart."""
    swatches: list[tuple[str, set[tuple[int, int]]]] = field(default_factory=list)
    """The colour and targets of each entry that has this text."""


def _entries(chart: Chart, pairs: list[PanelPair] | None = None) -> dict[str, _Entry]:
    """Where a legend stands isn't a property, so entries with one text are one."""
    by_got = {pair.got_index: pair for pair in pairs or []}
    found: dict[str, _Entry] = {}
    for entry in (entry for legend in chart.legends for entry in legend.entries):
        style = " ".join(filter(None, [entry.dash, entry.marker, entry.hatch]))
        merged = found.setdefault(word(entry.text), _Entry(plain(entry.text), entry.color, style))
        targets = set()
        for panel, series in entry.series:
            if pairs is None:
                targets.add((panel, series))
            elif (index := by_got[panel].index) is not None:
                targets |= {(index, s) for s in by_got[panel].partners.get(series, ())}
        merged.targets |= targets
        merged.swatches.append((entry.color, targets))
    return found


def _is_hedged(wanted: _Entry, got: _Entry) -> bool:
    """Whether the name stands on its own series, and also on a swatch that isn't that series'."""
    right = [color for color, targets in got.swatches if targets & wanted.targets]
    known = right + [color for color, _ in wanted.swatches]
    return bool(right) and any(
        color and not any(other and same_color(color, other) for other in known)
        for color, _ in got.swatches
    )


def _title(chart: Chart) -> str:
    return ", ".join(sorted({legend.title for legend in chart.legends} - {""}))


def check_legends(expected: Chart, got: Chart, pairs: list[PanelPair]) -> Iterator[Check]:
    wanted, found = _entries(expected), _entries(got, pairs)
    spare = {key: entry for key, entry in found.items() if key not in wanted}
    # A key to dashes or markers points to no one series, and means nothing without them.
    styled = len({entry.style for entry in wanted.values() if not entry.targets}) > 1
    for key, entry in wanted.items():
        panel, series = min(entry.targets, default=(None, None))
        same = found.get(key)
        if not entry.targets:
            holds = same is not None and same_color(entry.color, same.color)
            expected_text, got_text = entry.color or entry.text, same.color if same else ""
            if same and holds and styled and entry.style != same.style:
                holds, expected_text, got_text = (
                    False,
                    entry.style or "plain",
                    same.style or "plain",
                )
        else:
            holds = same is not None and bool(entry.targets & same.targets)
            pointing = {k: e for k, e in found.items() if e.targets & entry.targets}
            expected_text = entry.text
            got_text = entry.text if holds else ", ".join(e.text for e in pointing.values())
            if same and _is_hedged(entry, same):
                holds, got_text, spare[key] = False, f"{entry.text}, on another swatch too", same
            elif not holds and pointing:
                # A wrong name on the right swatch is one fault, not a loss and an addition.
                spare.pop(next(iter(pointing)), None)
        where = f'legend entry "{entry.text}"'
        # The numbers in a key to sizes or shades are chosen from the data.
        part = "number" if not entry.targets and as_number(entry.text) else "entry"
        yield Check(Aspect.LEGEND, where, holds, expected_text, got_text, panel, series, part=part)
    for entry in spare.values():
        yield Check(Aspect.LEGEND, "legend entry", False, got=entry.text, part="entry", added=True)
    yield from check_text(
        Aspect.LEGEND, "legend title", _title(expected), _title(got), part="title"
    )
