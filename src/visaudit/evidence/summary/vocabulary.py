"""The English that summaries are made of."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def either(words: frozenset[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


BINDING = _words("of per since after before")
"""Prepositions that stay inside a label, as in "days since planting"."""
LINKS = BINDING | _words("in at to for from on")

FUNCTION_WORDS = _words("""
    a an the this that these those its their our your his her each every both all either neither
    some any another other same and or but nor while whereas although though because so then than
    as if when where which whose who what with without by against versus vs vs. over under across
    along up down into onto between among through throughout during above below beneath underneath
    beside alongside near around about within via here there it they we i you them one ones two
    three four five six seven eight nine ten eleven twelve not no only also just still again now
    respectively instead rather simply always out off how last upward upwards
""")
VERBS = _words("""
    is are was were be been being has have had do does should will can must may might would
    show shows shown showing give gives given giving plot plots plotted plotting draw draws drawn
    display displays displayed displaying depict depicts depicted depicting present presents
    presented illustrate illustrates represent represents represented representing report reports
    indicate indicates indicating denote denotes denoting encodes means mark marks
    marked marking label labels labelled labeled title titles titled headed entitled called named
    names read reads say says measure measures measured measuring counts counting
    compare compares compared comparing contrast contrasts trace traces tracing track tracks
    tracking follow follows following put puts place places placed sets lists listing cover covers
    covering span spans spanning run runs running ranges ranging goes go going extend extends
    start starts begin begins end ends form forms carry carries hold holds use uses using
    take takes make makes shares sharing appear appears sit sits lie lies stand stands rise
    rises rising fall falls falling climb climbs drop drops grow grows decline declines increases
    increasing decreases decreasing peaks reach reaches reaching vary varies correspond corresponds
    belong belongs identify identifies summarise summarises summarize summarizes rank ranks sorts
    sorted arranged ordered grouped stacked stacks split splits divide divides converted expressed
    scaled fixed sized coloured colored shaded pairs relates maps records combines overlays
    describes captures reflects becomes remains stays traced charted gave occupies written
    placing putting sorting relating charting contrasting presenting pairing combining tallies
""")
NOUNS_TOO = _words("mark marks use uses cover rank reach span counts pairs records reports places")
"""Verbs that need an object, and so are nouns without one: "exam mark", "water use"."""
MARK_NOUNS = _words("""
    bar bars column columns line lines curve curves trace traces dot dots point points marker
    markers circle circles square squares triangle triangles diamond diamonds cross crosses star
    stars bubble bubbles area areas band bands layer layers segment segments slice slices wedge
    wedges arc arcs sector sectors petal petals tile tiles rectangle rectangles block blocks box
    boxes violin violins candle candles candlesticks body bodies shape shapes polygon polygons
    outline outlines step steps staircase histogram histograms funnel series fill portion part
    parts piece section sections base cap caps ring ribbon region stems whiskers cells
    sliver slivers stripe stripes
""")
CHART_NOUNS = _words("""
    chart charts graph graphs plot plots diagram diagrams figure graphic image picture
    visualisation visualization dashboard histogram histograms heatmap heatmaps map treemap
    treemaps funnel pie pies donut donuts doughnut radar rose roses scatter scatterplot boxplot
    barplot exhibit slide
""")
_FURNITURE = _words("""
    axis axes x-axis y-axis x y x-axes y-axes horizontal vertical horizontally vertically
    line bar side ordinate abscissa
    legend panel panels rows columns bars lines bins dots bubbles boxes violins
    candles candlesticks slices petals tiles curves markers heights left right bottom top upper
    lower logarithmic log linear shared colorbar colourbar scale scales chart charts graph
    diagram figure histogram histograms heatmap heatmaps
""")
STOPS = FUNCTION_WORDS | VERBS | _FURNITURE

GENERIC = _words("""
    number count value frequency total average median share % amount level rate quantity
    proportion fraction density date time day week month quarter year period category group type
    name class log scale index cumulative thousand million billion unit
""")
"""Stems that any label may use without the evidence having said them."""

MARK = either(MARK_NOUNS)
PAINTED = (
    r"(?:in|is|are|being|be|colou?red|shaded|painted|drawn|shown|filled|tinted|uses?|using|of|to"
    r"|from|through|as|turns?|all|both|appears?|marked|wears?|stays?|remains?"
    r"|used|(?:came|comes?) out|shows? up)"
    r"(?: (?:an?|the same|solid|dashed|dotted|translucent|plain|all|now|also|shades? of))*"
)
"""The words that lead up to a colour."""
BOUNDARY = re.compile(r"[;:,]|\b(?:and|while|whereas|but|with|against|than|versus|then|or)\b")
"""Where one thing's clause ends and another's begins."""
