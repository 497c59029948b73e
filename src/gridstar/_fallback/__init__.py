"""The back end in plain Python. It shares no search with the core, so each checks the other."""

from .engine import Engine
from .path_buffer import PathBuffer
from .reading import read_costs, read_walls
from .tutorial_astar import astar

__all__ = ["Engine", "PathBuffer", "astar", "read_costs", "read_walls"]
