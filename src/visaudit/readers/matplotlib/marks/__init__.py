"""A reader for each family of marks."""

from visaudit.readers.matplotlib.marks.areas import read_areas
from visaudit.readers.matplotlib.marks.bars import mark_dodging, read_bars
from visaudit.readers.matplotlib.marks.candles import read_candles
from visaudit.readers.matplotlib.marks.distributions import read_boxes, read_violins
from visaudit.readers.matplotlib.marks.fields import read_fields
from visaudit.readers.matplotlib.marks.grids import read_grids
from visaudit.readers.matplotlib.marks.histograms import read_histograms
from visaudit.readers.matplotlib.marks.lines import read_lines
from visaudit.readers.matplotlib.marks.points import read_points
from visaudit.readers.matplotlib.marks.shapes import read_filled_funnel, read_shapes
from visaudit.readers.matplotlib.marks.solids import read_solids
from visaudit.readers.matplotlib.marks.strokes import place_strokes, take_strokes
from visaudit.readers.matplotlib.marks.wedges import read_wedges
from visaudit.readers.matplotlib.sheet import Sheet


def read_marks(sheet: Sheet) -> None:
    """Marks made of many artists go first, so that their parts aren't read as marks themselves."""
    if sheet.ax.name == "3d":
        read_solids(sheet)
        return
    for read in (
        read_boxes,
        read_violins,
        read_histograms,
        read_wedges,
        read_grids,
        read_fields,
        read_filled_funnel,
    ):
        read(sheet)
    strokes = read_bars(sheet) + take_strokes(sheet)
    for read in (read_lines, read_points, read_areas, read_shapes):
        read(sheet)
    place_strokes(sheet, read_candles(sheet, strokes))
    mark_dodging(sheet)
