"""Put two charts' positions in one form: the category "2019" is the number 2019."""

from datetime import timedelta

from visaudit.chart.model import Axis, Position
from visaudit.chart.properties import EPOCH
from visaudit.chart.text import as_number, normalize

_DATE_FORMATS = (
    "%Y-%m-%d", "%Y-%m-%d %H:%M:%S", "%Y-%m", "%Y", "%d %b", "%b %d", "%b %Y", "%b", "%B",
    "%d %b %Y", "%b %d, %Y", "%B %Y", "%b %y", "%d/%m", "%m/%d", "%H:%M", "%a", "%a %d",
)  # fmt: skip


def word(position: Position) -> str:
    text = position if isinstance(position, str) else f"{position:.10g}"
    return normalize(text).replace(" ", "").lstrip("0") or "0"


def _date_words(days: list[Position], wanted: set[str]) -> list[str]:
    """Dates spelt in whichever way best fits the other chart's tick labels."""
    moments = [EPOCH + timedelta(seconds=round(86400 * (float(day) % 2.9e6))) for day in days]
    spellings = ([word(moment.strftime(form)) for moment in moments] for form in _DATE_FORMATS)
    return max(spellings, key=lambda words: len(wanted.intersection(words)))


def _as_numbers(positions: list[Position]) -> list[float] | None:
    printed = [as_number(p) if isinstance(p, str) else (p,) for p in positions]
    return [number[0] for number in printed if number] if all(printed) else None


def common_form(
    a: list[Position], a_axis: Axis | None, b: list[Position], b_axis: Axis | None
) -> tuple[list[float], list[float], bool]:
    """Both as numbers, and whether those stand for names, which are equal only if the same."""
    a_named, b_named = (any(isinstance(p, str) for p in side) for side in (a, b))
    if not a_named and not b_named:
        return [float(p) for p in a], [float(p) for p in b], False
    a_words, b_words = list(map(word, a)), list(map(word, b))
    if not a_named and a_axis and a_axis.scale == "date":
        a_words = _date_words(a, set(b_words))
    elif not b_named and b_axis and b_axis.scale == "date":
        b_words = _date_words(b, set(a_words))
    elif a_named != b_named and (x := _as_numbers(a)) and (y := _as_numbers(b)):
        return x, y, False
    codes = {text: float(code) for code, text in enumerate(dict.fromkeys(a_words + b_words))}
    return [codes[text] for text in a_words], [codes[text] for text in b_words], True
