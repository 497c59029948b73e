"""A* path finding on grids, for Python games.

>>> from gridstar import Grid, astar
>>> astar([[0, 0], [1, 0]], (0, 0), (1, 1))
[(0, 0), (1, 0), (1, 1)]
>>> Grid([[0, 0], [0, 0]], moves=8).path((0, 0), (1, 1)).cost
1.4142135623730951
"""

from . import _path as _path
from ._api.field import Field
from ._api.grid import Grid
from ._api.path import Path
from ._api.reach import Reach
from ._api.search import Search
from ._backend import BACKEND, astar
from ._model.checks import WALL
from .formats import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from . import plot as plot
else:

    def __getattr__(name):
        """Import `gridstar.plot`, and Matplotlib with it, on first use."""
        if name != "plot":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return import_module(".plot", __name__)


__version__ = "0.1.0"
__all__ = ["BACKEND", "WALL", "Field", "Grid", "Path", "Reach", "Search", "astar", "load"]
