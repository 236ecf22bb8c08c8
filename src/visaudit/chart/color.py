"""When two colours look the same."""

from collections.abc import Sequence
from functools import lru_cache

SAME = 10.0
"""The CIEDE2000 distance up to which two colours count as one."""


def hex_color(rgb: Sequence[float]) -> str:
    return "#" + "".join(f"{round(min(max(channel, 0), 1) * 255):02x}" for channel in rgb[:3])


@lru_cache(maxsize=16384)
def distance(a: str, b: str) -> float:
    if a == b:
        return 0.0
    if not a or not b:
        return 100.0
    from coloraide import Color  # Slow to import, and most charts need only exact matches.

    return float(Color(a).delta_e(b, method="2000"))


def same_color(a: str, b: str) -> bool:
    return distance(a, b) <= SAME


def same_scale(a: Sequence[str], b: Sequence[str]) -> bool:
    return len(a) == len(b) and all(map(same_color, a, b))
