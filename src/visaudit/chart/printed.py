"""Whether a label prints the number of the mark that it stands by."""

from visaudit.chart.model import Panel
from visaudit.chart.text import Number, numbers

_UNITS = (1.0, 1e2, 1e-3, 1e-6, 1e-9, 1e3, 1e6, 1e9)


def _quantities(panel: Panel, place: int, mark: int) -> tuple[list[float], list[float]]:
    """What a label might print for a mark: its own numbers, and its shares in per cent."""
    series = panel.series[place]
    value = series.values[mark]
    own = [value, series.tops[mark], *(column[mark] for column in series.extras.values())]
    peers = [other for other in panel.series if other.kind is series.kind]
    if series.kind.is_part:
        wholes = [sum(other.values[0] for other in peers)]
    else:
        spot = series.at[mark]
        stack = sum(other.values[other.at.index(spot)] for other in peers if spot in other.at)
        wholes = [sum(series.values), stack, max(series.values), series.values[max(mark - 1, 0)]]
    return own, [100 * value / whole for whole in wholes if whole]


def _prints(number: Number, quantity: float) -> bool:
    return abs(abs(number.value) - abs(quantity)) <= number.precision * 1.001


def printed_numbers(text: str, panel: Panel, place: int, mark: int) -> list[Number]:
    """The numbers in the text that are the mark's value, in some unit, or its share."""
    found = numbers(text)
    if not found:
        return []
    own, shares = _quantities(panel, place, mark)
    return [
        number
        for number in found
        if any(
            _prints(number, q * unit) for q in own for unit in _UNITS[: 8 if number.value else 1]
        )
        or ("%" in text and any(_prints(number, share) for share in shares))
    ]
