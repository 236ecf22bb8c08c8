"""Which colours a word names.

A word names the colours within `SAME` of its CSS colour, and those in its range of HSL hue,
lightness and saturation below. "Dark" keeps the lower half of its lightness, "light" the upper.
"""

import colorsys
import re
from functools import cache, lru_cache
from typing import NamedTuple

from visaudit.chart.color import distance, hex_color, same_color


class Range(NamedTuple):
    typical: str
    hue: tuple[float, float] = (0, 360)
    lightness: tuple[float, float] = (0.1, 0.92)
    saturation: tuple[float, float] = (0.16, 1)


GREY = (0, 0.2)
RANGES = {
    "red": Range("#d62728", (340, 16), (0.18, 0.8), (0.3, 1)),
    "orange": Range("#ff7f0e", (13, 44), (0.33, 0.85), (0.45, 1)),
    "yellow": Range("#ffd92f", (42, 68), (0.38, 0.95), (0.4, 1)),
    "green": Range("#2ca02c", (68, 172), (0.08, 0.94), (0.1, 1)),
    "blue": Range("#1f77b4", (185, 252), (0.1, 0.95)),
    "purple": Range("#8040b0", (246, 315), (0.12, 0.88), (0.12, 1)),
    "pink": Range("#e377c2", (300, 12), (0.48, 0.95), (0.3, 1)),
    "brown": Range("#8c564b", (5, 45), (0.12, 0.5), (0.15, 0.9)),
    "grey": Range("#808080", lightness=(0.18, 0.93), saturation=GREY),
    "black": Range("#000000", lightness=(0, 0.2), saturation=(0, 0.35)),
    "white": Range("#ffffff", lightness=(0.94, 1), saturation=(0, 1)),
    "teal": Range("#008080", (160, 196), (0.15, 0.62)),
    "turquoise": Range("#40e0d0", (160, 195), (0.35, 0.85)),
    "cyan": Range("#17becf", (170, 200), (0.35, 0.9)),
    "navy": Range("#000080", (205, 252), (0.08, 0.36)),
    "indigo": Range("#4b0082", (225, 280), (0.15, 0.68)),
    "violet": Range("#8a4fd0", (250, 305), (0.25, 0.85)),
    "lavender": Range("#b9a7e0", (230, 290), (0.62, 0.96)),
    "magenta": Range("#d020b0", (290, 335), (0.25, 0.7), (0.35, 1)),
    "plum": Range("#8e4585", (280, 335), (0.2, 0.8)),
    "crimson": Range("#dc143c", (335, 5), (0.25, 0.6), (0.45, 1)),
    "maroon": Range("#800000", (325, 10), (0.12, 0.38), (0.3, 1)),
    "coral": Range("#ff7f50", (0, 22), (0.55, 0.78), (0.55, 1)),
    "salmon": Range("#fa8072", (355, 22), (0.6, 0.85), (0.45, 1)),
    "rust": Range("#b7410e", (5, 28), (0.28, 0.56), (0.4, 1)),
    "peach": Range("#ffcba4", (14, 38), (0.68, 0.92), (0.5, 1)),
    "amber": Range("#ffb000", (30, 50), (0.38, 0.7), (0.6, 1)),
    "gold": Range("#ffd700", (38, 56), (0.35, 0.72), (0.45, 1)),
    "ochre": Range("#cc9922", (28, 54), (0.32, 0.62), (0.4, 1)),
    "tan": Range("#d2b48c", (22, 50), (0.5, 0.85), (0.2, 0.75)),
    "beige": Range("#e8dcc0", (25, 62), (0.7, 0.96)),
    "olive": Range("#808000", (50, 95), (0.18, 0.5)),
    "lime": Range("#7fdd22", (70, 130), (0.38, 0.75), (0.45, 1)),
    "mint": Range("#98e0b8", (125, 170), (0.55, 0.92)),
    "sage": Range("#9caf88", (75, 155), (0.4, 0.78), (0.08, 0.4)),
    "slate": Range("#708090", (190, 235), (0.2, 0.68), (0.06, 0.35)),
    "silver": Range("#c0c0c0", lightness=(0.6, 0.9), saturation=GREY),
    "charcoal": Range("#36454f", lightness=(0.12, 0.38), saturation=(0, 0.32)),
}
SYNONYMS = {
    "gray": "grey", "golden": "gold", "lilac": "lavender", "mauve": "plum", "aqua": "cyan",
    "fuchsia": "magenta", "scarlet": "red", "vermilion": "red", "burgundy": "maroon",
    "terracotta": "rust", "mustard": "ochre", "cream": "beige", "emerald": "green",
}  # fmt: skip


_SHADES = {"dark": -1, "darker": -1, "deep": -1, "light": 1, "lighter": 1, "pale": 1, "paler": 1}
_QUALIFIERS = (
    "bright medium mid soft muted dusty burnt warm vivid pastel sky steel royal forest sea brick "
    "hot leaf bottle midnight powder cornflower grass moss"
)


class Mention(NamedTuple):
    word: str
    start: int
    end: int


@cache
def css_colors() -> dict[str, str]:
    from coloraide.css.color_names import name2val_map

    return {
        name: "#" + "".join(f"{round(channel):02x}" for channel in rgba[:3])
        for name, rgba in name2val_map.items()
        if name != "transparent"
    }


@cache
def _pattern() -> re.Pattern[str]:
    words = "|".join(sorted({*css_colors(), *RANGES, *SYNONYMS}, key=len, reverse=True))
    before = "|".join([*_SHADES, *_QUALIFIERS.split(), "navy|slate|olive|lime|mint|sage|charcoal"])
    join = r"[ \-‐‑]"
    blend = rf"(?:(?:{'|'.join([*RANGES, *SYNONYMS])})(?:ish |[\-‐‑](?!to)))?"
    return re.compile(rf"\b(?:(?:{before}){join}){{0,2}}{blend}(?:{words})s?\b", re.IGNORECASE)


def find_color_words(text: str) -> list[Mention]:
    """Every phrase that could be a colour, in lower case. Names such as "Red Line" are included."""
    return [
        Mention(re.sub(r"[\-‐‑]", " ", match[0].lower()).removesuffix("s"), *match.span())
        for match in _pattern().finditer(text)
    ]


def _hls(color: str) -> tuple[float, float, float]:
    return colorsys.rgb_to_hls(*(channel / 255 for channel in bytes.fromhex(color[1:])))


def _shaded(allowed: Range, shade: int) -> Range:
    low, high = allowed.lightness
    middle = (low + high) / 2
    return allowed._replace(lightness=(middle if shade > 0 else low, middle if shade < 0 else high))


def _in_range(allowed: Range, color: str) -> bool:
    hue, lightness, saturation = _hls(color)
    start, end = allowed.hue
    return (
        (360 * hue - start) % 360 <= (end - start if end > start else end - start + 360)
        and allowed.lightness[0] <= lightness <= allowed.lightness[1]
        and allowed.saturation[0] <= saturation <= allowed.saturation[1] + 1e-9
    )


def _parts(word: str) -> tuple[int, list[Range], str | None]:
    """A phrase's shade (dark -1, light 1), the ranges of its colour words, and its CSS colour."""
    parts = [SYNONYMS.get(part, part) for part in word.lower().replace("ish ", " ").split()]
    shade = sum(_SHADES.get(part, 0) for part in parts)
    rest = "".join(part for part in word.lower().split() if part not in _SHADES)
    css = css_colors().get(word.lower().replace(" ", "")) or (
        None if shade else css_colors().get(rest)
    )
    ranges = [RANGES[part] for part in parts if part in RANGES]
    if not ranges and rest in css_colors():
        # A CSS name such as "steelblue" is also a kind of its last word.
        kind = next((name for name in (*RANGES, "gray") if rest.endswith(name)), "")
        ranges = [RANGES[SYNONYMS.get(kind, kind)]] if kind else []
        shade = shade or -rest.startswith("dark") + rest.startswith("light")
        css = css or css_colors()[rest]
    return shade, [_shaded(allowed, shade) for allowed in ranges], css


@lru_cache(maxsize=16384)
def names_color(word: str, color: str) -> bool:
    if not color:
        return False
    shade, ranges, css = _parts(word)
    if any(_in_range(allowed, color) for allowed in ranges):
        return True
    typical = [allowed.typical for allowed in ranges if not shade]
    return any(same_color(sample, color) for sample in filter(None, [css, *typical]))


def color_for(word: str) -> str:
    """A colour that the word names."""
    shade, ranges, css = _parts(word)
    if css and (not ranges or not shade or _in_range(ranges[-1], css)):
        return css
    allowed = ranges[-1]
    hue, _, saturation = _hls(allowed.typical)
    lightness = sum(allowed.lightness) / 2
    return hex_color(colorsys.hls_to_rgb(hue, lightness, saturation)) if shade else allowed.typical


def word_for(color: str) -> str:
    """The everyday word for a colour."""
    everyday = list(RANGES)[:12]
    fitting = [word for word in everyday if _in_range(RANGES[word], color)] or everyday
    return min(fitting, key=lambda word: distance(RANGES[word].typical, color))
