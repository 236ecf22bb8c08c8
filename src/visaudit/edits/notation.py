"""The ways in which scripts write a colour."""

import ast
import re
from functools import cache

from visaudit.chart.color import distance, hex_color
from visaudit.chart.color_words import color_for, css_colors, names_color, word_for
from visaudit.edits.syntax import items, number, string

_TABLEAU = {
    "blue": "#1f77b4", "orange": "#ff7f0e", "green": "#2ca02c", "red": "#d62728",
    "purple": "#9467bd", "brown": "#8c564b", "pink": "#e377c2", "gray": "#7f7f7f",
    "olive": "#bcbd22", "cyan": "#17becf",
}  # fmt: skip
_LETTERS = {
    "b": "#0000ff", "g": "#008000", "r": "#ff0000", "c": "#00bfbf",
    "m": "#bf00bf", "y": "#bfbf00", "k": "#000000", "w": "#ffffff",
}  # fmt: skip
_TAB = {f"tab:{name}": color for name, color in _TABLEAU.items()}
_CYCLE = {f"C{index}": color for index, color in enumerate(_TABLEAU.values())}
_HEX = re.compile(r"#([0-9a-f]{6}|[0-9a-f]{3}(?![0-9a-f]))([0-9a-f]{2})?", re.IGNORECASE)
_RGB = re.compile(r"(rgba?\( *)(\d+)(, *)(\d+), *(\d+)(.*\))")
_STYLE = r"[-.:,ov^<>sp*hH+xXDdP|_]*"
FORMAT = re.compile(rf"({_STYLE})([bgrcmykw]|C\d)({_STYLE})")
"""A matplotlib format string with a colour, such as `ro--`."""


@cache
def _names() -> dict[str, str]:
    return css_colors() | _TAB | {"tab:grey": _TABLEAU["gray"]}


def color_of(node: ast.AST) -> str | None:
    """The colour that a literal would be, if it were used as one."""
    text = string(node)
    if text is None:
        channels = [number(item) for item in items(node)] if isinstance(node, ast.Tuple) else []
        shares = [channel for channel in channels if channel is not None and 0 <= channel <= 1]
        return hex_color(shares) if len(shares) == len(channels) in (3, 4) else None
    if match := _HEX.fullmatch(text):
        return "#" + "".join(digit * (6 // len(match[1])) for digit in match[1].lower())
    if match := _RGB.fullmatch(text):
        return hex_color([int(match[group]) / 255 for group in (2, 4, 5)])
    if match := FORMAT.fullmatch(text):
        return (_LETTERS | _CYCLE)[match[2]]
    if re.fullmatch(r"0?\.\d+", text):
        return hex_color([float(text)] * 3)
    return _names().get(text.lower())


def _among(palette: dict[str, str], wanted: str) -> str | None:
    color = wanted if wanted.startswith("#") else color_for(wanted)
    word = word_for(color) if wanted.startswith("#") else wanted
    fitting = [name for name, sample in palette.items() if names_color(word, sample)]
    best = min(fitting, key=lambda name: distance(palette[name], color), default=None)
    return best if best and (word == wanted or palette[best] == color) else None


def plain_notation(wanted: str) -> str:
    """A colour or a word for one, as any library takes it."""
    if wanted.startswith("#"):
        return next((name for name, color in css_colors().items() if color == wanted), wanted)
    name = wanted.replace(" ", "")
    return name if name in css_colors() else color_for(wanted)


def written_like(old: str, wanted: str) -> str | None:
    """A colour or a word for one, in the notation of `old`. None if a format can't say it."""
    color = wanted if wanted.startswith("#") else color_for(wanted)
    if match := _HEX.fullmatch(old):
        return (color.upper() if old.isupper() else color) + (match[2] or "")
    if match := _RGB.fullmatch(old):
        return match[1] + match[3].join(map(str, bytes.fromhex(color[1:]))) + match[6]
    if match := FORMAT.fullmatch(old):
        if short := _among(_CYCLE if match[2] in _CYCLE else _LETTERS, wanted):
            return match[1] + short + match[3]
        return None if match[1] or match[3] else plain_notation(wanted)
    return (old.startswith("tab:") and _among(_TAB, wanted)) or plain_notation(wanted)
