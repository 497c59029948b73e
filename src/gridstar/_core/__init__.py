"""The compiled back end. `search/astar.pyx` is the A*, and `docs/internals.md` is the tour."""

# Tools that freeze a game cannot see the imports inside an extension, so all are named here.
import gridstar._core.cython_runtime

from . import model
from .drop_in.tutorial_astar import astar
from .engine.engine import HAS_AVX2, Engine, PathBuffer, use_sweeps
from .reading.grid_readers import read_costs, read_walls
from .search import astar as _loop
from .search import flood as _flood
from .sweeps import downhill as _downhill

if HAS_AVX2:
    from .sweeps import avx2 as _sweeps
else:
    from .sweeps import baseline as _sweeps
use_sweeps(_sweeps)

__all__ = ["Engine", "PathBuffer", "astar", "read_costs", "read_walls"]
