"""How a trace looks."""

import colorsys
import re
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba

from visaudit.chart.color import hex_color
from visaudit.readers.plotly.spec import Spec, number

PLAIN_COLORS = [
    "#1f77b4", "#ff7f0e", "#2ca02c", "#d62728", "#9467bd",
    "#8c564b", "#e377c2", "#7f7f7f", "#bcbd22", "#17becf",
]  # fmt: skip
_DASHES = {"solid": "", "dot": "dotted", "dashdot": "dashdot", "longdashdot": "dashdot"}


@lru_cache(maxsize=4096)
def rgba(css: str) -> tuple[float, float, float, float]:
    css = css.replace(" ", "").lower()
    if call := re.fullmatch(r"(rgb|hsl|hsv)a?\((.*)\)", css):
        parts = call[2].split(",")
        full = (255, 255, 255, 1) if call[1] == "rgb" else (360, 100, 100, 1)
        a, b, c, alpha = [
            float(part.rstrip("%")) / (100 if part.endswith("%") else whole)
            for part, whole in zip([*parts, "1"], full, strict=False)
        ]
        convert = {"hsl": colorsys.hls_to_rgb(a, c, b), "hsv": colorsys.hsv_to_rgb(a, b, c)}
        return (*convert.get(call[1], (a, b, c)), alpha)
    return to_rgba("none" if css == "transparent" else css)


def color(css: str) -> str:
    return hex_color(rgba(css))


def dash(name: str | None) -> str:
    return _DASHES.get(name or "solid", "dashed")


def marker(symbol: Any) -> str:
    return re.sub(r"-(open|dot|thin)", "", symbol) if isinstance(symbol, str) else "other"


class ColorScale:
    """The colours that a trace gives to numbers."""

    def __init__(self, owner: Spec, layout: Spec, numbers: list[float], prefix: str = "c") -> None:
        """`prefix` starts the names of its limits. With `z`, a colour bar is the default."""
        shared = owner.get("coloraxis")
        self.settings = layout.part(shared, "coloraxis") if shared else owner
        prefix = "c" if shared else prefix
        finite = [n for n in numbers if np.isfinite(n)] or [0.0]
        low = self.settings.get(f"{prefix}min", min(finite))
        high = self.settings.get(f"{prefix}max", max(finite))
        if (middle := self.settings.get(f"{prefix}mid")) is not None and (low, high) == (
            min(finite),
            max(finite),
        ):
            reach = max(high - middle, middle - low)
            low, high = middle - reach, middle + reach
        self.limits = float(low), float(high)
        self.shown = bool(self.settings.get("showscale", bool(shared) or prefix == "z"))
        family = "diverging" if low < 0 < high else "sequential"
        stops = self.settings.get("colorscale") or layout.get(f"colorscale.{family}")
        stops = stops or [(0, "rgb(220,220,220)"), (1, "rgb(178,10,28)")]
        self._shares = np.array([number(share) for share, _ in stops])
        self._colors = np.clip([rgba(css)[:3] for _, css in stops], 0, 1)

    def _at(self, shares: np.ndarray) -> list[str]:
        shares = 1 - shares if self.settings.get("reversescale") else shares
        channels = np.array([np.interp(shares, self._shares, c) for c in self._colors.T])
        return [
            f"#{code:06x}" for code in ((1 << 16, 1 << 8, 1) @ np.rint(255 * channels)).astype(int)
        ]

    def of(self, values: list[float]) -> list[str]:
        low, high = self.limits
        shares = (np.array(values, float) - low) / (high - low if high > low else np.nan)
        return self._at(np.nan_to_num(shares, nan=0.5))

    @property
    def ends(self) -> list[str]:
        return self._at(np.array([0.0, 0.5, 1.0]))
