"""A violin's median, mean, quartiles and whiskers are the same when drawn as marks of their own."""

from collections.abc import Iterator

import numpy as np
from msgspec.structs import replace

from visaudit.chart.compare.marks import MarkMatch
from visaudit.chart.compare.paths import PATH_SHARE
from visaudit.chart.extent import Interval, coordinates
from visaudit.chart.model import Kind, Panel, Series


def _statistics(violin: Series) -> list[tuple[str, Interval]]:
    low, q1, q3, high, mean = (violin.extras[k][0] for k in ("low", "q1", "q3", "high", "mean"))
    fences = max(low, q1 - 1.5 * (q3 - q1)), min(high, q3 + 1.5 * (q3 - q1))
    inside = [sample for sample in violin.samples if fences[0] <= sample <= fences[1]] or fences
    levels = [("median", violin.values[0]), ("mean", mean), ("quartiles", q1), ("quartiles", q3)]
    levels += [("whiskers", low), ("whiskers", high)]
    reaches = [(low, high), fences, (min(inside), max(inside))]
    spans = [("quartiles", (q1, q3)), *(("whiskers", ends) for ends in reaches)]
    return [(name, (level, level)) for name, level in levels] + spans


def _marks(panel: Panel, series: Series, horizontal: bool) -> Iterator[tuple[float, Interval, str]]:
    """Each mark's place among the violins, its ends on their value axis, and its colour."""
    spots = coordinates(panel.axes.get(series.position_axis), series.at)
    starts = series.tops if series.kind is not Kind.SEGMENT else series.base or [0.0] * len(spots)
    for mark, (spot, start, end) in enumerate(zip(spots, starts, series.tops, strict=True)):
        color = series.accents.get("median") or series.color_at(mark)
        if series.horizontal != horizontal:
            yield (start + end) / 2, (spot, spot), color
            continue
        yield spot, (min(start, end), max(start, end)), color
        for down, up in (("low", "high"), ("q1", "q3")) if series.kind is Kind.BOX else ():
            yield spot, (series.extras[down][mark], series.extras[up][mark]), color
        if "below" in series.extras:
            yield spot, (end - series.extras["below"][mark], end + series.extras["above"][mark]), ""


def _part_of(violins: list[MarkMatch], spot: float, ends: Interval) -> tuple[MarkMatch, str] | None:
    """The violin and the statistic that a mark shows, if the expected violin shows it too."""
    for match in violins:
        violin = match.got
        (home,) = coordinates(match.got_panel.axes.get(violin.position_axis), violin.at)
        share = max(PATH_SHARE, match.tolerance.axis_share)
        room = share * (violin.extras["high"][0] - violin.extras["low"][0])
        missing = set(match.expected.details) - set(violin.details)
        near = [(np.abs(np.subtract(ends, at)).max(), name) for name, at in _statistics(violin)]
        gap, name = min((pair for pair in near if pair[1] in missing), default=(np.inf, ""))
        if abs(spot - home) < 0.5 and gap <= room:
            return match, name
    return None


def fold_into_violins(matches: list[MarkMatch], extra: list[Series]) -> list[Series]:
    """Give the got violins the extra series that only mark them, and return the others."""
    violins = [m for m in matches if m.expected.kind is m.got.kind is Kind.VIOLIN]
    others, found = [], []
    for series in extra:
        parts = []
        if violins and series.kind in (Kind.SEGMENT, Kind.SCATTER, Kind.LINE, Kind.BOX):
            marks = _marks(violins[0].got_panel, series, violins[0].got.horizontal)
            parts = [(_part_of(violins, spot, ends), color) for spot, ends, color in marks]
        # A line from one violin to the next is a series, wherever its corners are.
        joins = series.kind is Kind.LINE and len({id(p[0]) for p, _ in parts if p}) > 1
        if parts and all(part for part, _ in parts) and not joins:
            found += [(*part, color) for part, color in parts if part]
        else:
            others.append(series)
    for match, name, color in found:
        accents = match.got.accents | ({name: color} if name == "median" else {})
        match.got = replace(match.got, details=sorted({*match.got.details, name}), accents=accents)
    return others


def find_in_violins(matches: list[MarkMatch], lost: dict[int, Series]) -> dict[int, Series]:
    """Of the expected series without a partner, those that the got violins show by themselves,
    as they show them. They are then no longer details of those violins."""
    violins = [m for m in matches if m.expected.kind is m.got.kind is Kind.VIOLIN]
    mirrored = [MarkMatch(m.got, m.expected, m.got_panel, m.panel, m.tolerance) for m in violins]
    others = {id(series) for series in fold_into_violins(mirrored, list(lost.values()))}
    found = {index: series for index, series in lost.items() if id(series) not in others}
    for match, mirror in zip(violins, mirrored, strict=True):
        by_hand = set(mirror.got.details) - set(match.expected.details)
        match.got = replace(match.got, details=sorted(set(match.got.details) - by_hand))
        if "median" in by_hand and (color := match.got.accents.get("median")):
            found |= {
                index: replace(series, color=color)
                for index, series in found.items()
                if by_hand == {"median"} and not series.colors
            }
    return found
