"""Read a figure: its panels, legend, annotations and title."""

from typing import Any

from visaudit.chart import Annotation, Chart
from visaudit.readers import trail
from visaudit.readers.picture import Label, interpret
from visaudit.readers.picture.arrangement import arrange
from visaudit.readers.plotly import style
from visaudit.readers.plotly.legend import read_legend
from visaudit.readers.plotly.marks import READERS, WITHOUT_AXES
from visaudit.readers.plotly.panel import PanelReader, annotation, axis_settings, references
from visaudit.readers.plotly.ruler import read_text
from visaudit.readers.plotly.spec import Spec
from visaudit.readers.plotly.trace import Trace

Domain = tuple[tuple[float, float], tuple[float, float]]
WHOLE = (0.0, 1.0)


def _traces(figure: Any, layout: Spec, template: Spec) -> list[Trace]:
    palette = layout.get("colorway", style.PLAIN_COLORS)
    shared: dict[object, Any] = {}
    traces: list[Trace] = []
    for index, (live, settings) in enumerate(zip(figure.data, figure._data, strict=True)):
        if settings.get("visible") is False:  # It takes no colour from the cycle.
            continue
        defaults = template.get(f"data.{settings.get('type', 'scatter')}", [{}])[0]
        origin = trail.current().origin(live)
        color = palette[len(traces) % len(palette)]
        traces.append(Trace(Spec(settings, defaults), layout, index, origin, color, shared))
    return [trace for trace in traces if trace.spec.get("visible", True) is True]


def _home(trace: Trace) -> tuple[Domain, tuple[str, str]]:
    """The part of the figure that a trace is in, and the axes that its own overlay."""
    x, y = (axis_settings(trace.layout, name).get("overlaying", name) for name in references(trace))
    if trace.type in WITHOUT_AXES or trace.polar:
        owner = trace.layout.part(trace.spec.get("subplot", "polar")) if trace.polar else trace.spec
        across, down = owner.get("domain.x", WHOLE), owner.get("domain.y", WHOLE)
        return (tuple(across), tuple(down)), ("x", "y")
    across, down = (axis_settings(trace.layout, name).get("domain", WHOLE) for name in (x, y))
    return (tuple(across), tuple(down)), (x, y)


def _titled_panel(item: Spec, domains: list[Domain]) -> int | None:
    """Subplots' titles are annotations centred on their top edge."""
    if (item.get("xref"), item.get("yref"), item.get("yanchor")) != ("paper", "paper", "bottom"):
        return None
    for place, ((left, right), (_, top)) in enumerate(domains):
        if abs(item.get("x", 0) - (left + right) / 2) < 0.01 and abs(item.get("y", 0) - top) < 0.01:
            return place
    return None


def _read_annotation(
    chart: Chart, item: Spec, readers: list[PanelReader], domains: list[Domain]
) -> None:
    if not read_text(item.get("text")).text or not item.get("visible", True):
        return
    if (place := _titled_panel(item, domains)) is not None and len(domains) > 1:
        readers[place].panel.title = read_text(item.get("text"))
    elif reader := next((reader for reader in readers if reader.owns(item)), None):
        reader.add_annotation(item)
    elif len(readers) == 1:
        readers[0].labels.append(Label(annotation(item)))
    else:
        chart.annotations.append(annotation(item))


def read(figure: Any) -> Chart:
    template = Spec(figure._layout.get("template"))
    layout = Spec(figure._layout, template.get("layout"))
    chart = Chart("plotly", title=read_text(layout.get("title.text")))
    known = {name for names in READERS for name in names}
    traces = _traces(figure, layout, template)
    chart.unread = [trace.type for trace in traces if trace.type not in known]
    traces = [trace for trace in traces if trace.type in known]
    homes: dict[tuple[Domain, tuple[str, str], bool, bool], list[Trace]] = {}
    for trace in traces:
        homes.setdefault((*_home(trace), trace.polar, trace.type in WITHOUT_AXES), []).append(trace)
    order = sorted(homes, key=lambda home: (-home[0][1][1], home[0][0][0]))
    readers = [PanelReader(homes[home], home[1]) for home in order]
    domains = [home[0] for home in order]
    chart.panels = [reader.panel for reader in readers]
    arrange(chart.panels, [(1 - top, left) for (left, _), (_, top) in domains])
    for settings in layout.get("shapes", []):
        item = Spec(settings, layout.get("shapedefaults"))
        if reader := next((reader for reader in readers if reader.owns(item)), None):
            reader.add_shape(item)
    for settings in layout.get("annotations", []):
        _read_annotation(chart, Spec(settings), readers, domains)
    if (subtitle := read_text(layout.get("title.subtitle.text"))).text:
        chart.annotations.append(Annotation(subtitle.text, origin=subtitle.origin))
    chart.legends = list(filter(None, [read_legend(layout, traces)]))
    return interpret(chart, [reader.labels for reader in readers])
