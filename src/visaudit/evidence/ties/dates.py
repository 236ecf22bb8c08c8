"""Dates in any spelling, whole or in part, as days since 1970."""

import re
import warnings
from collections.abc import Sequence
from datetime import datetime
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

Days = NDArray[np.float64]

_MONTH = r"(?<![a-z])(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = re.compile(rf"\d[-/.]\d\d?[-/.]\d|\d{{4}}[-/]\d\d?\b|\d/\d|{_MONTH}", re.IGNORECASE)
_ISO = re.compile(r"\d{4}-\d\d")
_QUARTER = re.compile(r"(\d{4})\W?Q([1-4])|Q([1-4])\W{0,2}(\d{4})", re.IGNORECASE)
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_EPOCH = datetime(1970, 1, 1)
_FEW = 2000


@lru_cache(maxsize=8192)
def parts_named(text: str, day_first: bool = False) -> dict[str, int]:
    """What a label such as `3 Mar`, `2024 Q1` or `Tue` says about a date."""
    if quarter := _QUARTER.fullmatch(text):
        return {"year": int(quarter[1] or quarter[4]), "quarter": int(quarter[2] or quarter[3])}
    if re.fullmatch("Q[1-4]", text):
        return {"quarter": int(text[1])}
    for number, weekday in enumerate(_WEEKDAYS):
        if len(text) > 2 and weekday.startswith(text.casefold()):
            return {"weekday": number}
    if len(text) > 40 or not _DATE.search(text):
        return {}
    from dateutil.parser import parse

    day_first = day_first and not text[:4].isdigit()
    try:
        # A part that the text leaves out differs between the two defaults.
        one, other = (
            parse(text, default=default, dayfirst=day_first, ignoretz=True)
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 2, 1, 1))
        )
    except (ValueError, ArithmeticError):
        return {}
    parts = ("year", "month", "day", "hour", "minute")
    return {
        part: getattr(one, part) for part in parts if getattr(one, part) == getattr(other, part)
    }


def _day(text: str, day_first: bool) -> float:
    parts = parts_named(text, day_first)
    if "year" not in parts:
        return np.nan
    month = parts.get("month", 3 * parts.get("quarter", 1) - 2)
    day, hour, minute = parts.get("day", 1), parts.get("hour", 0), parts.get("minute", 0)
    return (datetime(parts["year"], month, day, hour, minute) - _EPOCH).total_seconds() / 86400


def _as_days(stamps: NDArray[np.datetime64]) -> Days:
    return np.asarray((stamps - np.datetime64(0, "s")) / np.timedelta64(1, "D"), float)


def _read(texts: Sequence[str], day_first: bool) -> Days:
    with warnings.catch_warnings(action="ignore"):
        if _ISO.match(texts[0]):
            try:
                return _as_days(np.array(texts, "datetime64[s]"))
            except ValueError:
                day_first = False
        if len(texts) <= _FEW:
            return np.array([_day(text, day_first) for text in texts])
        import pandas as pd

        stamps = pd.to_datetime(texts, dayfirst=day_first, errors="coerce", utc=True)
        return _as_days(stamps.tz_localize(None).to_numpy())


def days_of(texts: Sequence[str]) -> list[Days]:
    """Every way to read the texts as dates: none, one, or day first and month first."""
    if not any(any(map(str.isdigit, text)) for text in texts[:3]):
        return []
    found: list[Days] = []
    for day_first in (False, True):
        days = _read(texts, day_first)
        is_new = not any(np.array_equal(days, other, equal_nan=True) for other in found)
        if np.isfinite(days).mean() >= 0.8 and is_new:
            found.append(days)
    return found


def part_of(days: Days, part: str) -> Days:
    """A part of each date, or the number since 1970 of its period (`days` to `years`)."""
    known = np.isfinite(days) & (np.abs(days) < 1e7)
    minutes = np.floor(np.where(known, days, 0) * 1440 + 1e-3).astype(np.int64)
    whole = minutes // 1440
    month = whole.astype("datetime64[D]").astype("datetime64[M]")
    months = month.astype(np.int64)
    found = {
        "year": lambda: months // 12 + 1970,
        "quarter": lambda: months % 12 // 3 + 1,
        "month": lambda: months % 12 + 1,
        "day": lambda: whole - month.astype("datetime64[D]").astype(np.int64) + 1,
        "yearday": lambda: (
            whole - month.astype("datetime64[Y]").astype("datetime64[D]").astype(np.int64) + 1
        ),
        "weekday": lambda: (whole + 3) % 7,
        "hour": lambda: minutes // 60 % 24,
        "minute": lambda: minutes % 60,
        "hours": lambda: minutes // 60,
        "days": lambda: whole,
        "weeks": lambda: (whole + 3) // 7,
        "months": lambda: months,
        "quarters": lambda: months // 3,
        "years": lambda: months // 12,
    }
    return np.where(known, found[part](), np.nan)
