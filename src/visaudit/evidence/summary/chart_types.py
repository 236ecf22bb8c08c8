"""What a summary says that the data is drawn as."""

import re
from dataclasses import dataclass
from functools import cache

from visaudit.chart.color_words import find_color_words
from visaudit.evidence.summary.prose import Prose, Quote, Stretch

_FORM = r"[- ]?(?:chart|graph|plot|diagram|panel)s?"
# For each type: the names of the whole chart, and the names of its marks.
_NAMES = {
    "rose": (
        r"(?:wind|nightingale|stacked|attached|enclosed|accompanying|a|the|this) roses?"
        rf"(?:{_FORM})?|rose{_FORM}|coxcomb"
        rf"|(?:polar|radial|circular) (?:bar|area|column)(?:{_FORM}|s)"
        r"|(?:polar|circular) histogram",
        "petals?",
    ),
    "radar": (
        rf"(?:radar|spider(?:[- ]?web)?|star){_FORM}|(?:an?|this) (?:\w+ )?radar(?=[,.]| of)",
        "",
    ),
    "histogram": ("histograms?", ""),
    "heatmap": (r"heat[- ]?maps?", ""),
    "treemap": (r"tree[- ]?maps?", "tiles?"),
    "sunburst": ("sunbursts?", ""),
    "contour": (rf"contour(?:{_FORM}| maps?)", "contours"),
    "donut": (rf"(?:donut|doughnut|ring){_FORM}", "donuts?|doughnuts?"),
    "pie": (rf"pie{_FORM}", "pies?|slices?"),
    "funnel": (rf"funnel{_FORM}", "funnels?"),
    "candlestick": (rf"candle(?:stick)?{_FORM}|candlesticks?", "candles?"),
    "ohlc": (rf"ohlc(?:{_FORM}| bars)", ""),
    "violin": (rf"violin{_FORM}", "violins?"),
    "box": (rf"box(?:[- ]and[- ]whiskers?)?{_FORM}", "box(?:es)?"),
    "bubble": (rf"bubble{_FORM}", "bubbles?"),
    "scatter": (
        rf"(?:scatter|strip|dot|swarm){_FORM}|scattergram"
        r"|(?:(?<=\ba )|(?<=\bthe )|^)scatter(?= of| called)",
        r"dots?|points|markers|circles|scatter|(?<=\beach )(?:point|marker|circle)",
    ),
    "step": (
        rf"(?:step(?:ped|-?wise)?|stair(?:case|-?step)?)(?:[- ]line)?"
        rf"(?:{_FORM}|[- ](?:curve|line|function|outline|trace)s?)|(?:lines?|curves?) (?:is"
        rf"|are) stepped",
        "steps|staircases?",
    ),
    "area": (rf"(?:area|filled[- ]line){_FORM}|stream ?graph", "areas?"),
    "bar": (rf"(?:bar|column){_FORM}", "bars?|columns?"),
    "line": (rf"(?:multi-?)?line{_FORM}|slope{_FORM}", "lines?|curves?"),
}
_MODIFIERS = {
    "horizontal": "horizontal",
    "vertical": "vertical",
    "stacked": "stacked",
    "grouped": "grouped|clustered|paired|side.by.side(?= (?:bars|columns))",
}
_DENIED = re.compile(
    r"\b(?:not|no|never|nor|without|than|instead of|in place of|unlike|like|replaces?|replacing"
    r"|replaced|was|were|previous|earlier|old|former|avoid|isn't|aren't|resembles?|if|would"
    r"|used to|(?:switched|changed|moved) from|dropped|scrapped|ditched|tried"
    r"|(?:year|time) (?:we|i) used|(?:next|previous) \w+ has)"
    r"(?: (?:as|an?|the|of|in|drawn|shown|be|use|usual|full|plain|simple|single|stacked"
    r"|last|year's|grouped|horizontal|vertical|any|connecting|joined|by|to))* ?$"
)
_ANOTHER = re.compile(
    r"would\b|was (?:considered|tried|rejected)|overleaf|on (?:page|the (?:next|previous|last))"
    r"|in (?:the appendix|last \w+'s)"
)
"""What follows the name of some other chart."""
_NOT_MARKS = re.compile(
    r"\b(?:error|colou?r|scale|median|mean|trend|fit\w*|squares|regression|reference|target|zero"
    r"|guide|grid|dashed|dotted|threshold|inner|quartile|percentage|data|total|legend|text|table"
    r"|table's|diagonal|identity|average|vertical(?= line)|horizontal(?= line))[- ]$"
)
_LEADS_TO_MARKS = re.compile(
    r"\b(?:(?:drawn|shown|plotted|displayed|appears?|them|charted|presented) (?:as|in|with|by)|as)"
    r"(?: (?:an?|two|three|four|five|six|separate|single))?$"
    r"|\b(?:stacked|grouped|clustered|paired|horizontal|vertical|overlapping|side-by-side"
    r"|translucent|filled|shaded|unconnected|solid|centred|centered)$"
)
# Wordings in which a word can only mean the data's marks, by what stands before and after it.
_COUNTED = re.compile(
    r"\b(?:one|an?) (?:\w+ )?§ (?:per|for each|for every)|\b(?:gets|own) (?:an? )?§"
    r"|\beach § (?:is (?:an?|one|the)\b|shows|stands|represents)"
    r"|(?:tall|long|short)est §|type(?::| =| is) (?:\w+ )?§|cloud of §|^(?:use|draw|plot) §"
    r"|(?<!not )(?:joined|connected|linked) (?:up )?(?:by|with) (?:\w+ ){0,2}§"
    r"|^(?:the )?§ (?:give|show|denote|represent|trace|report|plot|track)\b"
)
_NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_DEPICTS = re.compile(
    r"(?:shows|plots|displays|compares|splits|divides|summari[sz]es|(?:adds|sums) up|breaks down)\b"
)
_ABREAST = re.compile(r"(?:(?:are|stand|sit|set|placed|drawn|shown) )*side.by.side")
_IN_PARTS = re.compile(r"\b(?:stack|split|divid|segment|made up|on top)", re.IGNORECASE)
_THEN_A_COLOR = re.compile(r" \((?:in )?|,? (?:drawn |shown )?in ")
_SUBJECT = re.compile(
    r"(?:^|\b(?:the|this|these|each|all|both|every|two|three|four|five|six|with|a|\w+ly))$"
)
_UNAMBIGUOUS = re.compile(r"bars|violin|donut|doughnut|funnel|pie|candle|bubble|petal|slice|dots")
_OF_DRAWING = (
    r'["\d]|^§|§ (?:is|are|for|per)\b(?! \w+ing)|\b(?:show|giv|plot|dr[ae]w|chart|graph|figure'
    r"|panel|ax[ei]s|legend|label|colou?r|shad|represent|stands? for|mark|compar|display|depict"
    r"|indicat|denot|trac[ek]|follow|measur|count|siz|scal|height|length|width|tall|long|short"
    r"|the top|stage|wide"
    r"|narrowe[rs]|sort|order|rank|stack|split|divid|break|run|summari|cover|one|each(?! §))"
)
"""What a sentence has somewhere, if it speaks of the picture."""


@dataclass(frozen=True)
class TypeClaim:
    type: str
    place: Stretch
    quote: Quote
    firmness: int
    """2 for a type of chart, 1 for marks that are plainly meant, 0 for an ambiguous word."""
    modifiers: frozenset[str] = frozenset()
    """`horizontal`, `vertical`, `stacked` and `grouped`."""
    color: str = ""
    noun: str = ""
    """The summary's own word, in lower case."""
    count: int = 0
    """How many such marks there are, if it says."""


@cache
def _pattern() -> re.Pattern[str]:
    whole = (f"(?P<{name}_2>{names[0]})" for name, names in _NAMES.items())
    marks = (f"(?P<{name}_0>{names[1]})" for name, names in _NAMES.items() if names[1])
    return re.compile(rf"(?<![\w-])(?:{'|'.join([*whole, *marks])})(?![\w-])", re.IGNORECASE)


def chart_types(prose: Prose, names: list[Stretch]) -> list[TypeClaim]:
    """`names` is where the chart's own texts stand, which claim nothing: "the Red Line"."""
    found = []
    mentions = find_color_words(prose.masked)
    colors = {mention.end + 1: mention.word for mention in mentions}
    starts = {mention.start: mention.word for mention in mentions}
    for match in _pattern().finditer(prose.masked):
        name, _, firmness = str(match.lastgroup).partition("_")
        place, before = Stretch(*match.span()), prose.before(match.start())
        denied = _DENIED.search(before) or _ANOTHER.match(prose.after(place.end))
        if denied or any(_within(place, other) for other in names):
            continue
        trailing = _THEN_A_COLOR.match(prose.masked, place.end)
        color = colors.get(place.start) or (starts.get(trailing.end(), "") if trailing else "")
        # "The floor area in green" names no mark, whereas "the line (black)" does.
        telling = color if place.start in colors or _SUBJECT.search(before) else ""
        after = prose.after(place.end)
        level = int(firmness) or _firmness(match[0], before, telling, after)
        if level > 0 and _is_figurative(match[0].lower(), before, after, color, level):
            level = 0
        if re.search(
            r"\b(?:containing|contains?|inner|miniature|embedded|small)(?: \w+){0,2}$", before
        ):
            level = min(level, 0) if name == "box" else level
        if level >= 0:
            noun, quote = match[0].lower(), prose.quote(place.start)
            modifiers = _modifiers(before, noun)
            # Bars that stand side by side may each be a stack.
            abreast = noun in ("bars", "columns") and _ABREAST.match(after)
            if abreast and not _IN_PARTS.search(prose.masked):
                modifiers |= {"grouped"}
            count = _NUMBERS.get(before.rpartition(" ")[2], 0)
            found.append(TypeClaim(name, place, quote, level, modifiers, color, noun, count))
    return found


def _is_figurative(noun: str, before: str, after: str, color: str, level: int) -> bool:
    """Whether a word for marks has its everyday sense: "the pie shop", "the bubble burst"."""
    if level == 2:
        return noun.endswith(" rose") and bool(re.match(r"(?:garden|bush|bed|grower)", after))
    if re.search(r"\bcross\w* (?:an?|the) red$", before) or after.startswith("of evidence"):
        return True
    rest = f"{before} § {after}".lstrip()
    if color or _LEADS_TO_MARKS.search(before) or _COUNTED.search(rest):
        return False
    return not (re.search(_OF_DRAWING, rest) or find_color_words(rest))


def _within(place: Stretch, other: Stretch) -> bool:
    return other.start <= place.start and place.end <= other.end


def _firmness(noun: str, before: str, color: str, after: str) -> int:
    plain = before.removesuffix(color).rstrip() if color else before
    if _NOT_MARKS.search(f"{before} ") or _NOT_MARKS.search(f"{plain} "):
        return -1
    if not color and re.search(r"\b(?:dashed|dotted) \w+$", before):
        return -1
    if (before and noun[0].isupper()) or re.match(r"(?:that )?marks?\b|at \S*\d", after):
        return 0
    titled = re.match(r',? ?"|,? (?:en)?titled', after) or before.endswith('" is a')
    depicts = before.endswith('"') and _DEPICTS.match(after)
    alone = not before and after[:1] in ("", ".", ";")  # As in notes: "Scatter; one point a word."
    if (titled or depicts or alone) and noun.lower() in (
        "funnel",
        "pie",
        "donut",
        "doughnut",
        "scatter",
    ):
        return 2
    framed = f"{before} § {after[:20]}".lstrip()
    if color or _LEADS_TO_MARKS.search(before) or (noun != "area" and _COUNTED.search(framed)):
        return 1
    counted = re.search(rf"\b(?:{'|'.join(_NUMBERS)}|several)$", before)
    if counted and noun.lower() in ("lines", "curves", "columns", "areas", "boxes"):
        return 1
    plain_subject = _UNAMBIGUOUS.match(noun.lower()) and _SUBJECT.search(before)
    return int(bool(plain_subject or (not before and noun.lower() in ("lines", "columns"))))


def _modifiers(before: str, name: str) -> frozenset[str]:
    near = " ".join(re.split(r"[,;:(]|\b(?:an?|the|of|and|with|as|in)\b", before)[-1].split()[-4:])
    found = {
        modifier
        for modifier, words in _MODIFIERS.items()
        if re.search(rf"(?<!not )(?<!non-)\b(?:{words})\b", f"{near} {name}")
    }
    return frozenset(found)
