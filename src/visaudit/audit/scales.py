"""The named colour scales and palettes that a summary's words could describe."""

from visaudit.chart.color import hex_color
from visaudit.chart.color_words import names_color

# Both matplotlib and plotly know these names. The commoner come first.
_SCALES = (
    "Blues", "Greens", "Reds", "Oranges", "Purples", "Greys", "YlOrRd", "YlGn", "YlGnBu", "YlOrBr",
    "RdPu", "viridis", "RdBu", "RdYlGn", "RdYlBu", "BrBG", "PiYG", "PuOr", "magma", "plasma",
    "cividis",
)  # fmt: skip
PALETTES = ("tab10", "Set1", "Set2", "Set3", "Dark2", "Paired", "Pastel1", "Pastel2", "Accent")


def _has_hue(word: str, color: str) -> bool:
    """Whatever its shade: all the pale ends of scales look much alike."""
    return names_color(word.split()[-1], color)


def scales_for(words: list[str]) -> list[str]:
    """The best two, taking the words to go from low values to high."""
    from matplotlib import colormaps

    def fit(name: str) -> tuple[int, int]:
        low, _, high = colors = [hex_color(colormaps[name](at)) for at in (0.0, 0.5, 1.0)]
        met = sum(
            any(test(word, color) for color in colors)
            for word in words
            for test in (_has_hue, names_color)
        )
        return met, _has_hue(words[0], low) + _has_hue(words[-1], high) if len(words) > 1 else 0

    return sorted([*_SCALES, *(f"{name}_r" for name in _SCALES)], key=fit, reverse=True)[:2]


def palettes_for(words: list[str]) -> list[str]:
    """Those whose first colours include one for every word."""
    from matplotlib import colormaps

    def fits(name: str) -> bool:
        colors = [hex_color(colormaps[name](index)) for index in range(len(words) + 1)]
        return all(any(names_color(word, color) for color in colors) for word in words)

    return list(filter(fits, PALETTES))
