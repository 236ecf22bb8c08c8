"""Draw a plotnine layer as another type of chart."""

import re
from collections.abc import Iterator

from visaudit.chart import Kind
from visaudit.edits.grammars.terms import adding, removing_term, renaming_term, terms
from visaudit.edits.kinds.conversion import BARS, Keywords, Site, converting
from visaudit.edits.program import Change
from visaudit.edits.source import Edit
from visaudit.edits.syntax import argument, called, keyword

_KEYWORDS = Keywords(
    line="size linetype",
    step="size linetype direction",
    point="size shape stroke",
    area="linetype",
    col="width position",
    histogram="bins binwidth boundary breaks center closed position",
    freqpoly="bins binwidth boundary breaks center closed size linetype",
    boxplot="width position notch outlier",
    violin="width position trim scale bw draw style adjust",
    tile="width height",
    other="stat height",
)
_GEOMS = {
    "line": "line", "step": "step", "area": "area", "scatter": "point", "box": "boxplot",
    "violin": "violin", "histogram": "histogram", "heatmap": "tile", **dict.fromkeys(BARS, "col"),
}  # fmt: skip
_STROKED = ("line", "step", "point", "freqpoly")
_POSITIONS = {"grouped_bar": "dodge", "stacked_bar": "stack"}


def _repainting(site: Site, geom: str) -> Change:
    """Strokes take `color` and shapes take `fill`. Move the script's colours to the one needed."""
    program, origin = site.program, site.series.origin
    new, old = ("color", ("fill",)) if geom in _STROKED else ("fill", ("color", "colour"))
    owners = [site.call, *terms(program, origin, "aes")]
    edge = keyword(site.call, "color", "colour") if keyword(site.call, "fill") else None
    stale = [edge] if edge and geom in _STROKED and geom != "point" else []
    if not stale and any(keyword(call, new, new.replace("color", "colour")) for call in owners):
        return []
    change = program.deleting(*stale)
    for call in [*owners, *terms(program, origin, "labs|guides")]:
        if given := keyword(call, *old):
            start = program.start(given)
            change.append(Edit(start, start + len(given.arg or ""), new))
    pattern = f"scale_({'|'.join(old)})_"
    for call in terms(program, origin, f"{pattern}.*"):
        change += renaming_term(program, call, re.sub(pattern, f"scale_{new}_", called(call)))
    return change


def _grouping(site: Site) -> Change:
    """Over categories, a line joins its points only if it is told which belong together."""
    program = site.program
    mappings = terms(program, site.series.origin, "aes")
    if not mappings or any(keyword(aes, "group") for aes in mappings):
        return []
    groups = (argument(aes, None, "color", "colour", "fill") for aes in mappings)
    by = next(filter(None, groups), None)
    return [program.setting(mappings[0], "group", program.text(by) if by else "1")]


def _turning(site: Site, target: str) -> Change:
    program, series = site.program, site.series
    if target == "horizontal_bar" and not series.horizontal:
        return adding(program, series.origin, "coord_flip", "")
    if target == "bar" and series.horizontal and series.kind is Kind.BAR:
        flips = terms(program, series.origin, "coord_flip")
        return removing_term(program, flips[0]) if flips else []
    return []


def convert(site: Site, target: str) -> Iterator[Change]:
    if not (geom := _GEOMS.get(target)):
        return
    geom = "freqpoly" if geom == "line" and site.series.kind is Kind.HISTOGRAM else geom
    add = {"position": _POSITIONS[target]} if target in _POSITIONS else {}
    change = converting(site, _KEYWORDS, geom, add=add)
    change += renaming_term(site.program, site.call, f"geom_{geom}") + _turning(site, target)
    if geom in ("line", "step", "area") and any(isinstance(at, str) for at in site.series.at):
        change += _grouping(site)
    yield change + _repainting(site, geom)
    yield change
