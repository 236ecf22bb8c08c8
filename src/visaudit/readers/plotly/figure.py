"""Read a figure: its panels, legend, annotations and title."""

from contextlib import suppress
from typing import Any

import numpy as np

from visaudit.chart import Annotation, Chart, Kind, Series
from visaudit.readers import trail
from visaudit.readers.picture import Label, interpret
from visaudit.readers.picture.arrangement import arrange
from visaudit.readers.plotly import style
from visaudit.readers.plotly.frames import PLAIN, Frame
from visaudit.readers.plotly.legend import read_legend
from visaudit.readers.plotly.marks import READERS
from visaudit.readers.plotly.panel import PanelReader, annotation
from visaudit.readers.plotly.ruler import read_text
from visaudit.readers.plotly.spec import Spec, number
from visaudit.readers.plotly.subplots import Domain, home_of, matrix_cells
from visaudit.readers.plotly.trace import Trace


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
    shown = [trace for trace in traces if trace.spec.get("visible", True) is True]
    shared["traces"] = [cell for trace in shown for cell in matrix_cells(trace)]
    for trace in shared["traces"]:
        _pool_shades(trace)
    return list(shared["traces"])


def _pool_shades(trace: Trace) -> None:
    """Note its lowest and highest number under any colour axis that it shares."""
    for owner, name in ((trace.spec, "z"), (trace.spec.part("marker"), "color")):
        if (axis := owner.get("coloraxis")) and not trace.type.startswith("histogram"):
            with suppress(TypeError, ValueError):
                shades = np.array(owner.get(name), float)
                shades = shades[np.isfinite(shades)]
                trace.shared.setdefault(axis, []).extend([shades.min(), shades.max()])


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
    homes: dict[tuple[Domain, tuple[str, str], Frame], list[Trace]] = {}
    for trace in traces:
        homes.setdefault((*home_of(trace), trace.frame), []).append(trace)
    order = sorted(homes, key=lambda home: (-home[0][1][1], home[0][0][0]))
    readers = [PanelReader(homes[home], home[1]) for home in order]
    domains = [home[0] for home in order]
    chart.panels = [reader.panel for reader in readers]
    arrange(chart.panels, [(1 - top, left) for (left, _), (_, top) in domains])
    for settings in layout.get("shapes", []):
        item = Spec(settings, layout.get("shapedefaults"))
        on_paper = item.get("xref") == item.get("yref") == "paper"
        owners = (r for r in readers if r.owns(item) or (on_paper and r.frame is PLAIN))
        if reader := next(owners, None):
            reader.add_shape(item)
    for image in map(Spec, layout.get("images", []) if readers else []):
        if image.get("source") and image.get("visible", True):
            x, y = (np.nan_to_num([number(image.get(letter, 0))]).tolist() for letter in "xy")
            chart.panels[0].series.append(Series(Kind.IMAGE, x, y, role="guide"))
    for settings in layout.get("annotations", []):
        _read_annotation(chart, Spec(settings), readers, domains)
    if (subtitle := read_text(layout.get("title.subtitle.text"))).text:
        chart.annotations.append(Annotation(subtitle.text, origin=subtitle.origin))
    chart.legends = list(filter(None, [read_legend(layout, traces)]))
    return interpret(chart, [reader.labels for reader in readers])
