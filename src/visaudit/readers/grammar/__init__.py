"""What the grammars of graphics share: layers of glyphs, and the series that they add up to."""

from visaudit.readers.grammar.layers import Glyph, Layer, Shape
from visaudit.readers.grammar.panel import read_panel
from visaudit.readers.grammar.ruler import Ruler

__all__ = ["Glyph", "Layer", "Ruler", "Shape", "read_panel"]
