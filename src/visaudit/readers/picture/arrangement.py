"""Panels in rows and columns."""

from visaudit.chart import Panel

ALIGNED = 0.02


def _ranks(offsets: list[float]) -> list[int]:
    starts: list[float] = []
    for offset in sorted(offsets):
        if not starts or offset - starts[-1] > ALIGNED:
            starts.append(offset)
    return [sum(start <= offset for start in starts) - 1 for offset in offsets]


def arrange(panels: list[Panel], corners: list[tuple[float, float]]) -> None:
    """Number the panels, given each one's distance from the figure's top and left."""
    rows, columns = _ranks([top for top, _ in corners]), _ranks([left for _, left in corners])
    for panel, row, column in zip(panels, rows, columns, strict=True):
        panel.row, panel.column = row, column
