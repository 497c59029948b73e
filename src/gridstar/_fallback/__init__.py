"""The back end in plain Python. It shares no search with the core, so each checks the other."""

from .engine import Engine
from .reading import read_costs, read_walls
from .trail import Trail
from .tutorial_astar import astar

__all__ = ["Engine", "Trail", "astar", "read_costs", "read_walls"]
