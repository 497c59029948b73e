"""A* path finding on grids, for Python games.

>>> from gridstar import Grid, astar
>>> astar([[0, 0], [1, 0]], (0, 0), (1, 1))
[(0, 0), (1, 0), (1, 1)]
>>> Grid([[0, 0], [0, 0]], moves=8).path((0, 0), (1, 1)).cost
1.4142135623730951
"""

from . import _path as _path
from ._api.crowd import Crowd
from ._api.field import Field
from ._api.grid import Grid
from ._api.path import Path
from ._api.reach import Reach
from ._api.search import Search
from ._backend import BACKEND
from ._backend import backend as _chosen
from ._model.checks import WALL
from .formats import load

astar = _chosen.astar
Cell = tuple[int, int]
"""The `(x, y)` of a cell, for type annotations."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import plot as plot
    from ._api.tile_map import TileMap
    from ._match import match
else:

    def __getattr__(name):
        """Import on first use what many games do not need."""
        # These are import statements so that tools which freeze a game can see them.
        if name == "TileMap":
            from ._api.tile_map import TileMap

            return TileMap
        if name == "match":
            from ._match import match

            return match
        if name == "plot":
            import gridstar.plot

            return gridstar.plot
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


__version__ = "0.2.0"
__all__ = [
    "BACKEND",
    "WALL",
    "Cell",
    "Crowd",
    "Field",
    "Grid",
    "Path",
    "Reach",
    "Search",
    "TileMap",
    "astar",
    "load",
    "match",
]
