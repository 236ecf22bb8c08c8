"""Units that a summary spells out and a label abbreviates."""

import re
from collections.abc import Iterator

from visaudit.chart.text import Number, numbers
from visaudit.evidence.summary.words import same_words

# By what they measure: each unit's name, and its symbol.
_FAMILIES = (
    {"pounds": "£", "dollars": "$", "euros": "€", "yen": "¥"},
    {"percent": "%", "per cent": "%"},
    {"milliseconds": "ms", "seconds": "s", "minutes": "min", "hours": "h", "days": "days",
     "weeks": "weeks", "months": "months", "quarters": "quarters", "years": "years"},
    {"micrometres": "μm", "nanometres": "nm", "millimetres": "mm", "centimetres": "cm",
     "metres": "m", "kilometres": "km", "inches": "inches", "feet": "ft", "miles": "miles"},
    {"milligrams": "mg", "grams": "g", "kilograms": "kg", "tonnes": "t", "lb": "lb"},
    {"microlitres": "μL", "millilitres": "mL", "litres": "L", "megalitres": "ML"},
    {"hectares": "ha", "acres": "acres"},
    {"watts": "W", "kilowatts": "kW", "megawatts": "MW", "gigawatts": "GW"},
    {"kilowatt-hours": "kWh", "megawatt-hours": "MWh", "gigawatt-hours": "GWh"},
    {"degrees celsius": "°C", "degrees fahrenheit": "°F"},
    {"miles per hour": "mph", "kilometres per hour": "km/h", "metres per second": "m/s",
     "knots": "knots"},
    {"kilobytes": "kB", "megabytes": "MB", "gigabytes": "GB", "terabytes": "TB"},
    {"thousands": "thousands", "millions": "millions", "billions": "billions"},
)  # fmt: skip
_SYMBOLS = {word: symbol for family in _FAMILIES for word, symbol in family.items()}
_SPELLINGS = (
    _SYMBOLS
    | {re.sub("res$", "ers", word): symbol for word, symbol in _SYMBOLS.items()}
    | {symbol: symbol for symbol in _SYMBOLS.values()}
    | {"GBP": "£", "USD": "$", "EUR": "€", "ml": "mL", "sec": "s", "mins": "min", "hr": "h"}
    | {"hrs": "h", "µm": "μm", "µL": "μL", "lbs": "lb", "tons": "t", "KB": "kB"}
)
_SPOKEN = re.compile(
    r",? (?:is |are )?(?:measured |given |shown )?in "
    rf"({'|'.join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))})"
    r"(?![\w/²³-]| (?:of|per|since|after|before|with|when)\b)"
)
_QUANTITY = re.compile(
    r"(?<![\w.,])(\d+(?:,\d{3})*(?:\.\d+)?) ?(°?[^\W\d_]+(?:/\w+)?)(?![\w/²³-]| (?:per|an?)\b)"
)


def symbol(unit: str) -> str:
    """The usual short form of a unit, or nothing if it isn't a common one."""
    word = unit.lower() if len(unit) > 2 else ""
    return (
        _SPELLINGS.get(unit) or _SPELLINGS.get(word) or _SPELLINGS.get(f"{word}s", "") * bool(word)
    )


def quantities(text: str) -> Iterator[tuple[Number, str, int]]:
    """Each number that has a common unit, with the unit as written and its place."""
    for found in _QUANTITY.finditer(text):
        if symbol(found[2]):
            yield numbers(found[1])[0], found[2], found.start()


def units_in(text: str) -> set[str]:
    """The symbols of all the units that a text might be speaking of."""
    return {symbol(word) for word in re.findall(r"(?<!['’])°?[^\W\d_]+(?:/\w+)?|[%$£€¥]", text)} - {
        ""
    }


def spoken_unit(text: str, start: int) -> str:
    """The unit that follows a phrase, as in "the fare in pounds"."""
    found = _SPOKEN.match(text, start)
    return found[1] if found else ""


def same_unit(a: str, b: str) -> bool:
    return bool(a and b) and (same_words(a, b) or symbol(a) == symbol(b) != "")


def conflict(a: str, b: str) -> bool:
    """Whether two units are both known, and not the same."""
    return "" != symbol(a) != symbol(b) != ""


def rivals(a: str, b: str) -> bool:
    """Whether two units measure the same thing differently, as minutes and hours do."""
    return conflict(a, b) and any({symbol(a), symbol(b)} <= {*f.values()} for f in _FAMILIES)
