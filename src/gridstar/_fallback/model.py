"""The names that the API takes from the model. `_core.model` has the same ones, compiled."""

from gridstar._model.cells import (
    IGNORE,
    KEEP,
    REFUSE,
    CellAmounts,
    CellSet,
    by_rows,
    read_amounts,
    read_cells,
)
from gridstar._model.clearance import clearance, inflated
from gridstar._model.dominators import DepthFirstTree
from gridstar._model.field_of_view import visible
from gridstar._model.geometry import Geometry
from gridstar._model.grid_map import LAST_COST, GridMap
from gridstar._model.query import Query
from gridstar._model.route import Router, least_size
from gridstar._model.sight import as_radius, line_of_sight, spread_goals
from gridstar._model.smoothing import smooth, turning_points
from gridstar._model.steering import flight_values, steps_of
from gridstar._model.unit_view import UnitView, is_walkable, neighbors
from gridstar._model.world import World, unpack_point

__all__ = [
    "IGNORE",
    "KEEP",
    "LAST_COST",
    "REFUSE",
    "CellAmounts",
    "CellSet",
    "DepthFirstTree",
    "Geometry",
    "GridMap",
    "Query",
    "Router",
    "UnitView",
    "World",
    "as_radius",
    "by_rows",
    "clearance",
    "flight_values",
    "inflated",
    "is_walkable",
    "least_size",
    "line_of_sight",
    "neighbors",
    "read_amounts",
    "read_cells",
    "smooth",
    "spread_goals",
    "steps_of",
    "turning_points",
    "unpack_point",
    "visible",
]
