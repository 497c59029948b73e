"""Draws grids, paths, fields and searches with Matplotlib.

The axes count cells, so `ax.plot(x, y, "o")` marks cell (x, y) of a square grid.
"""

from gridstar._extras import needs_extra

with needs_extra("plot", "Matplotlib"):
    import matplotlib  # noqa: F401

from ._animate import animate
from ._draw import draw, save

__all__ = ["animate", "draw", "save"]
