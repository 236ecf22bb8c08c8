"""Find things in a scene, and see how they look."""

import re
from collections.abc import Iterator
from typing import Any

from visaudit.readers.picture.cover import FAINTEST
from visaudit.readers.plotly.style import color, rgba
from visaudit.readers.vegalite.engine import Json

_MARKERS = {"triangle": "triangle-up", "stroke": "line-ew"}


def parts(group: Json, *roles: str) -> Iterator[Json]:
    """The items of a group's marks that have one of these roles."""
    for mark in group.get("items", []):
        if mark.get("role") in roles:
            yield from mark.get("items", [])


def nested(group: Json, role: str) -> Iterator[Json]:
    """The same, at any depth."""
    for mark in group.get("items", []):
        for item in mark.get("items", []):
            if mark.get("role") == role:
                yield item
            else:
                yield from nested(item, role)


def words(item: Json) -> str:
    text = item.get("text")
    lines = text if isinstance(text, list) else [] if text is None else [text]
    return " ".join(name_of(line) for line in lines)


def title_of(group: Json, role: str = "title-text") -> str:
    texts = (text for title in parts(group, "title") for text in parts(title, role))
    return " ".join(words(text) for text in texts if paint(text)[1] >= FAINTEST)


def plain_value(value: Any) -> Any:
    """A value that can be looked up."""
    return str(value) if isinstance(value, list | dict) else value


def name_of(value: Any) -> str:
    if isinstance(value, bool) or value is None:
        return {True: "true", False: "false", None: "null"}[value]
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def _paint(item: Json, part: str) -> tuple[str, float]:
    css = item.get(part) or "transparent"
    if isinstance(css, dict):  # A gradient goes by its strongest colour.
        stops = [stop["color"] for stop in css.get("stops", [])] or ["transparent"]
        css = max(stops, key=lambda stop: (3 - sum(rgba(stop)[:3])) * rgba(stop)[3])
    try:
        shade, alpha = color(str(css)), rgba(str(css))[3]
    except ValueError:  # What Vega can't parse it fills with black, and doesn't stroke.
        shade, alpha = "#000000", float(part == "fill")
    shares = (item.get(key) for key in ("opacity", f"{part}Opacity"))
    for share in shares:
        alpha *= share if isinstance(share, int | float) else 1
    return shade, 0.0 if part == "stroke" and item.get("strokeWidth") == 0 else alpha


def paint(item: Json, *, stroked: bool = False) -> tuple[str, float]:
    """Its colour and opacity. A hollow or white shape goes by its edge."""
    face, edge = _paint(item, "fill"), _paint(item, "stroke")
    hollow = stroked or face[1] < FAINTEST or face[0] == "#ffffff"
    return edge if hollow and edge[1] >= FAINTEST else face


def marker(item: Json) -> str:
    shape = str(item.get("shape") or "circle")
    return _MARKERS.get(shape, shape if re.fullmatch(r"[a-z-]+", shape) else "other")


def dash(item: Json) -> str:
    pattern = item.get("strokeDash")
    if not isinstance(pattern, list) or not any(pattern[1::2] or pattern):
        return ""
    return "dashdot" if len(pattern) > 2 else "dotted" if pattern[0] <= 2 else "dashed"
