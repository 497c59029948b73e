"""The compiled back end. `search/astar.pyx` is the A*, and `docs/internals.md` is the tour."""

from .drop_in.tutorial_astar import astar, read_costs, read_walls
from .engine.engine import Engine, PathBuffer, without_frame

__all__ = ["Engine", "PathBuffer", "astar", "read_costs", "read_walls", "without_frame"]
