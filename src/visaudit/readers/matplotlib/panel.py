"""Read an Axes and its twins into one panel."""

from collections.abc import Callable

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis as LiveAxis
from matplotlib.legend import Legend as LiveLegend

from visaudit.chart import Axis, Kind, Panel, Series, Text
from visaudit.readers.matplotlib.marks import read_marks
from visaudit.readers.matplotlib.ruler import Ruler, is_ruled
from visaudit.readers.matplotlib.sheet import Sheet
from visaudit.readers.matplotlib.texts import plain_note, read_labels, read_text
from visaudit.readers.picture import Label

_ON_VALUE_AXIS = ("low", "high", "q1", "q3", "mean")


def _axis_label(axis: LiveAxis) -> Text:
    return read_text(axis.label) if axis.get_visible() and is_ruled(axis.axes) else Text()


def _lay_on_side(series: Series) -> None:
    """Dots against named rows are a horizontal chart, though their calls don't say so."""
    series.at, series.values = list(series.values), [float(p) for p in series.at]
    series.horizontal = True
    turned = {"below": "before", "above": "after", "before": "below", "after": "above"}
    series.extras = {turned.get(key, key): column for key, column in series.extras.items()}


def _translate(series: Series, x: Ruler, y: Ruler) -> None:
    """From the Axes' coordinates to what its tick labels say."""
    across, along = (y, x) if series.horizontal else (x, y)
    if series.kind.is_part:
        series.at = [""]
    elif series.value_axis == "color":
        row = y.positions(Series(series.kind, [series.base[0]], [0]))[0]
        series.name, series.named_by = row if isinstance(row, str) else f"{row:g}", "tick"
        series.at, series.base = x.positions(series), []
    elif series.kind is not Kind.SHAPE:
        series.at = across.positions(series)
        filled = bool(series.base)
        series.values = along.lengths(series.values) if filled else along.numbers(series.values)
        series.base = along.numbers(series.base)
        series.outliers, series.samples = map(along.numbers, (series.outliers, series.samples))
        translations: dict[str, Callable[[list[float]], list[float]]] = dict.fromkeys(
            _ON_VALUE_AXIS, along.numbers
        )
        translations |= dict.fromkeys(("left", "right"), across.numbers)
        translations |= dict.fromkeys(("below", "above"), along.lengths)
        for key in translations.keys() & series.extras.keys():
            series.extras[key] = translations[key](series.extras[key])


class PanelReader:
    def __init__(self, layers: list[Axes]) -> None:
        self.panel = Panel(polar=layers[0].name == "polar")
        self.labels: list[Label] = []
        self.legends: list[LiveLegend] = []
        self.unread: list[str] = []
        self._rulers: dict[str, tuple[LiveAxis, Ruler]] = {}
        sheets = [(Sheet(ax), self._keys(ax, layers[0])) for ax in layers]
        for sheet, keys in sheets:
            read_marks(sheet)
            self._adopt(sheet, *keys)
        self._fit_rulers()
        for sheet, (x_key, y_key) in sheets:
            x, y = self._rulers[x_key][1], self._rulers[y_key][1]
            for series in sheet.series():
                _translate(series, x, y)
            self.labels += read_labels(sheet, (x, y), (x_key, y_key))
            self._read_titles(sheet.ax)
            self.legends += filter(None, [sheet.ax.get_legend()])
            self.legends += [a for a in sheet.take(sheet.left(LiveLegend)) if a not in self.legends]
            self.unread += [type(artist).__name__ for artist in sheet.left(Artist)]
        self._read_axes(layers)

    def _keys(self, ax: Axes, first: Axes) -> tuple[str, str]:
        keys = []
        for letter, axis, shared in (
            ("x", ax.xaxis, ax.get_shared_x_axes()),
            ("y", ax.yaxis, ax.get_shared_y_axes()),
        ):
            key = letter
            if ax is not first and not shared.joined(ax, first):
                key += str(1 + sum(other.startswith(letter) for other in self._rulers))
            if key not in self._rulers or axis.get_visible() > self._rulers[key][0].get_visible():
                self._rulers[key] = axis, Ruler(axis)
            keys.append(key)
        return keys[0], keys[1]

    def _adopt(self, sheet: Sheet, x_key: str, y_key: str) -> None:
        rows_named = self._rulers[y_key][1].is_worded and not self._rulers[x_key][1].is_worded
        for series in sheet.series():
            series.x_axis, series.y_axis = x_key, y_key
            one_per_row = series.kind is Kind.LINE and len(set(series.values)) == len(series.values)
            upright = not series.horizontal and not sheet.polar and series.role == "data"
            if rows_named and upright and (series.kind is Kind.SCATTER or one_per_row):
                _lay_on_side(series)
            self.panel.series.append(series)

    def _fit_rulers(self) -> None:
        for key, (_, ruler) in self._rulers.items():
            marks = [series for series in self.panel.series if not series.kind.is_part]
            rows = {s.base[0] for s in marks if s.value_axis == "color" and s.y_axis == key}
            ruler.fit([series for series in marks if series.position_axis == key], sorted(rows))

    def _read_titles(self, ax: Axes) -> None:
        for title in (ax.title, ax._left_title, ax._right_title):  # type: ignore[attr-defined]
            if (words := read_text(title)).text:
                if self.panel.title.text:
                    self.labels.append(Label(plain_note(title)))
                else:
                    self.panel.title = words

    def _read_axes(self, layers: list[Axes]) -> None:
        data = [series for series in self.panel.series if series.role == "data"]
        unruled = bool(data) and all(series.kind.is_part for series in data)
        for key, (axis, ruler) in self._rulers.items():
            label = _axis_label(axis)
            if not unruled:
                self.panel.axes[key] = ruler.axis(label)
            elif label.text:
                self.panel.axes[key] = Axis(label)
        if depth := getattr(layers[0], "zaxis", None):
            self.panel.projection = "3d"
            self.panel.axes["z"] = Axis(read_text(depth.label))
        for ax in layers:
            for child in ax.child_axes:
                if letter := getattr(child, "_orientation", ""):
                    number = 1 + sum(key.startswith(letter) for key in self.panel.axes)
                    label = _axis_label(getattr(child, f"{letter}axis"))
                    self.panel.axes[f"{letter}{number}"] = Axis(label)
