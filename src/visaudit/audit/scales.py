"""The named colour scales that a summary's words could describe."""

from visaudit.chart.color_words import names_color

# Low, middle and high colours. Both matplotlib and plotly know these names.
_SCALES = {
    "Blues": "#f7fbff #6aaed6 #08306b", "Greens": "#f7fcf5 #73c476 #00441b",
    "Reds": "#fff5f0 #fb694a #67000d", "Oranges": "#fff5eb #fd8c3b #7f2704",
    "Purples": "#fcfbfd #9e9ac8 #3f007d", "Greys": "#ffffff #959595 #000000",
    "YlOrRd": "#ffffcc #fd8c3c #800026", "YlGn": "#ffffe5 #77c679 #004529",
    "YlGnBu": "#ffffd9 #40b5c4 #081d58", "YlOrBr": "#ffffe5 #fe9829 #662506",
    "RdPu": "#fff7f3 #f767a1 #49006a", "viridis": "#440154 #21918c #fde725",
    "RdBu": "#67001f #f6f7f7 #053061", "RdYlGn": "#a50026 #feffbe #006837",
    "RdYlBu": "#a50026 #feffc0 #313695", "BrBG": "#543005 #f4f5f5 #003c30",
    "PiYG": "#8e0152 #f7f7f6 #276419", "PuOr": "#7f3b08 #f6f6f7 #2d004b",
    "magma": "#000004 #b73779 #fcfdbf", "plasma": "#0d0887 #cc4778 #f0f921",
    "cividis": "#00224e #7d7c78 #fee838",
}  # fmt: skip


def scales_for(words: list[str]) -> list[str]:
    """The best two, taking the words to go from low values to high."""
    scales = {name: colors.split() for name, colors in _SCALES.items()}
    scales |= {f"{name}_r": colors[::-1] for name, colors in scales.items()}

    def fit(name: str) -> tuple[int, int]:
        low, _, high = colors = scales[name]
        met = sum(any(names_color(word, color) for color in colors) for word in words)
        ends = names_color(words[0], low) + names_color(words[-1], high)
        return met, ends if len(words) > 1 else 0

    return sorted(scales, key=fit, reverse=True)[:2]
