"""Which axes of a panel a summary means by "the left axis", "rows" or "the value axis"."""

from visaudit.chart.model import Kind, Panel


def sides(panel: Panel, key: str) -> set[str]:
    """The names that an axis goes by: keys of `SIDES`."""
    data = [series for series in panel.series if series.role == "data"]
    found = {"any", key.rstrip("0123456789")}
    if key[0] == "y":
        found.add("left" if key == "y" else "right")
    if any(series.kind in (Kind.HEATMAP, Kind.CONTOUR) for series in data):
        found |= {"x": {"columns", "position"}, "y": {"rows", "position"}}.get(key, set())
    if any(series.value_axis == key for series in data):
        found.add("value")
    if any(series.position_axis == key for series in data):
        found.add("position")
    return found
