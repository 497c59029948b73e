"""The compiled back end. `search/astar.pyx` is the A*, and `docs/internals.md` is the tour."""

# Tools that freeze a game cannot see the imports inside an extension, so all are named here.
import gridstar._core.cython_runtime

from . import model
from .drop_in.tutorial_astar import astar
from .engine.engine import Engine, PathBuffer, without_frame
from .reading.grid_readers import read_costs, read_walls
from .search import astar as _loop

__all__ = ["Engine", "PathBuffer", "astar", "read_costs", "read_walls", "without_frame"]
