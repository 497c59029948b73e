"""A* path finding on grids, for Python games.

>>> from gridstar import Grid, astar
>>> astar([[0, 0], [1, 0]], (0, 0), (1, 1))
[(0, 0), (1, 0), (1, 1)]
>>> Grid([[0, 0], [0, 0]], moves=8).path((0, 0), (1, 1)).cost
1.4142135623730951
"""

from ._backend import BACKEND, astar
from ._checks import WALL
from ._field import Field
from ._grid import Grid
from ._path import Path
from ._reach import Reach
from ._search import Search

__version__ = "0.1.0"
__all__ = ["BACKEND", "WALL", "Field", "Grid", "Path", "Reach", "Search", "astar"]
