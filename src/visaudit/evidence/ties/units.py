"""The units that a chart may show a table's numbers in, and the digit it rounds them to."""

import numpy as np

from visaudit.evidence.ties.shown import Floats

_TIMES_AND_BYTES = (60, 3600, 24, 7, 12, 365, 1024, 1024**2, 1024**3)
_PHYSICAL = (3.6, 2.54, 25.4, 0.3048, 1.609344, 0.45359237, 1.852, 4.184, 3.785411784, 180 / np.pi)
_MEASURES = (*_TIMES_AND_BYTES, *_PHYSICAL)
UNITS = np.array(
    sorted({*(10.0**p for p in range(-12, 13)), *_MEASURES, *(1 / m for m in _MEASURES)})
)
TEMPERATURES = ((1.8, 32.0), (1 / 1.8, -32 / 1.8), (1.0, 273.15), (1.0, -273.15))


def last_digit(values: Floats) -> float:
    """The unit that the values seem rounded to, or 0."""
    top = float(np.abs(values).max())
    for power in range(9, -7, -1):
        unit = 10.0**power
        if unit <= max(top / 30, min(1, top)):
            steps = values / unit
            if np.abs(steps - np.round(steps)).max() < 1e-6:
                return unit
    return 0.0


def nearest_unit(ratios: Floats) -> Floats:
    borders = np.sqrt(UNITS[1:] * UNITS[:-1])
    return np.asarray(np.where(ratios < 0, -1, 1) * UNITS[np.searchsorted(borders, np.abs(ratios))])


def unit_cost(scales: Floats) -> Floats:
    """Powers of ten are commoner than miles or gallons."""
    powers = np.log10(np.abs(scales))
    return np.where(scales == 1, 0, np.where(np.abs(powers - np.round(powers)) < 1e-9, 2, 5))
