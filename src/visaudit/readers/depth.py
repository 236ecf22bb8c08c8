"""How far a script's figure is taken."""

from enum import StrEnum


class Depth(StrEnum):
    READ = "read"
    """Read it, with no layout and no drawing."""
    DRAW = "draw"
    """Also prove that it can be drawn. No depth but IMAGE needs a browser."""
    IMAGE = "image"
    """Also make its picture."""
