"""Units that a summary spells out and a label abbreviates."""

import re

from visaudit.evidence.summary.words import same_words

_SYMBOLS = {
    "pounds": "£", "dollars": "$", "euros": "€", "percent": "%", "per cent": "%",
    "milliseconds": "ms", "seconds": "s", "minutes": "min", "hours": "h", "days": "days",
    "weeks": "weeks", "months": "months", "years": "years",
    "millimetres": "mm", "centimetres": "cm", "metres": "m", "kilometres": "km", "miles": "miles",
    "milligrams": "mg", "grams": "g", "kilograms": "kg", "tonnes": "t",
    "millilitres": "mL", "litres": "L", "megalitres": "ML", "hectares": "ha",
    "watts": "W", "kilowatts": "kW", "megawatts": "MW", "kilowatt-hours": "kWh",
    "megawatt-hours": "MWh", "degrees celsius": "°C", "degrees fahrenheit": "°F",
    "thousands": "thousands", "millions": "millions", "billions": "billions",
}  # fmt: skip
_SPELLINGS = (
    _SYMBOLS
    | {re.sub("res$", "ers", word): symbol for word, symbol in _SYMBOLS.items()}
    | {symbol: symbol for symbol in _SYMBOLS.values()}
    | {"GBP": "£", "USD": "$", "EUR": "€", "ml": "mL", "sec": "s", "mins": "min", "hr": "h"}
)
_SPOKEN = re.compile(
    r",? (?:is |are )?(?:measured |given |shown )?in "
    rf"({'|'.join(map(re.escape, sorted(_SPELLINGS, key=len, reverse=True)))})"
    r"(?![\w/²³-]| (?:of|per|since|after|before|with|when)\b)"
)


def symbol(unit: str) -> str:
    """The usual short form of a unit, or nothing if it isn't a common one."""
    return _SPELLINGS.get(unit) or _SPELLINGS.get(unit.lower() if len(unit) > 3 else "", "")


def spoken_unit(text: str, start: int) -> str:
    """The unit that follows a phrase, as in "the fare in pounds"."""
    found = _SPOKEN.match(text, start)
    return found[1] if found else ""


def same_unit(a: str, b: str) -> bool:
    return bool(a and b) and (same_words(a, b) or symbol(a) == symbol(b) != "")


def conflict(a: str, b: str) -> bool:
    """Whether two units are both known, and not the same."""
    return "" != symbol(a) != symbol(b) != ""
