"""Judge a series' colours by what the summary says of them."""

from visaudit.benchmark.scoring.evidence import Evidence
from visaudit.chart import Series
from visaudit.chart.color import distance, same_color, same_scale
from visaudit.chart.color_words import names_color
from visaudit.chart.compare import PanelPair
from visaudit.chart.compare.marks import MarkMatch
from visaudit.chart.compare.series import color_pairs


def _word(evidence: Evidence, series: Series, color: str) -> str:
    name = series.name
    if series.colors and isinstance(spot := series.at[series.colors.index(color)], str):
        name = spot
    return evidence.color_word(color, series.parent or name)


def is_stated(evidence: Evidence, series: Series) -> bool:
    if series.color_scale:
        return any(evidence.scale_words(series.color_scale)[1:])
    return any(_word(evidence, series, color) for color in set(series.colors) or {series.color})


def _scale_fits(evidence: Evidence, wanted: list[str], got: list[str]) -> bool:
    if same_scale(wanted, got):
        return True
    words = evidence.scale_words(wanted)
    if len(got) != len(wanted) or not any(words[1:]):
        return False
    rising = [distance(s[0], "#ffffff") < distance(s[-1], "#ffffff") for s in (wanted, got)]
    # Lightness gives the direction only where the words don't tell the ends apart.
    named_apart = words[0] and words[-1] and set(words[0]).isdisjoint(words[-1])
    return (bool(named_apart) or rising[0] == rising[1]) and all(
        same_color(mine, theirs) or any(names_color(word, theirs) for word in said)
        for mine, theirs, said in zip(wanted, got, words, strict=True)
    )


def stands_apart(pair: PanelPair, match: MarkMatch) -> bool:
    """Whether a series differs in look from the others that it differs from in the reference."""

    def alike(a: Series, b: Series) -> bool:
        same_style = (a.kind, a.marker, a.dash, a.hatch) == (b.kind, b.marker, b.dash, b.hatch)
        return same_style and not a.color_scale and same_color(a.color, b.color)

    return not any(
        alike(match.got, other.got) and not alike(match.expected, other.expected)
        for other in pair.matches.values()
        if other is not match
    )


def colors_fit(evidence: Evidence, pair: PanelPair, match: MarkMatch, *, loose: bool) -> bool:
    """Each colour is the reference's, or one that its word names, or with `loose`, unstated."""
    wanted, got = match.expected, match.got
    if wanted.color_scale and (got.color_scale or not wanted.color):
        unstated = loose and not is_stated(evidence, wanted)
        return unstated or _scale_fits(evidence, wanted.color_scale, got.color_scale)
    changed = [(a, b) for a, b in color_pairs(match) if not same_color(a, b)]
    for color, found in changed:
        word = _word(evidence, wanted, color)
        if not (names_color(word, found) if word else loose):
            return False
    return not changed or stands_apart(pair, match)


def wrong_accents(evidence: Evidence, match: MarkMatch) -> list[tuple[str, str, str]]:
    """The lesser parts, such as medians, whose stated colours don't hold: (part, word, found)."""
    wanted, got = match.expected, match.got
    return [
        (accent, word, found)
        for accent, color in wanted.accents.items()
        if not same_color(color, wanted.color) and (word := evidence.accent_word(accent, color))
        if (found := got.accents.get(accent)) and not same_color(color, found)
        if not names_color(word, found)
    ]
