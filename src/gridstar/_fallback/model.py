"""The names that the API takes from the model. `_core.model` has the same ones, compiled."""

from gridstar._model.crowd.floor import Floor, Unit
from gridstar._model.crowd.guide import Guide, Terrain
from gridstar._model.crowd.planner import Planner
from gridstar._model.input.cells import (
    IGNORE,
    KEEP,
    REFUSE,
    CellAmounts,
    CellSet,
    by_rows,
    read_amounts,
    read_cells,
)
from gridstar._model.input.query import Query
from gridstar._model.map.clearance import clearance, inflated
from gridstar._model.map.geometry import Geometry
from gridstar._model.map.grid_map import LAST_COST, GridMap
from gridstar._model.map.step_factors import StepFactors
from gridstar._model.map.world import World, unpack_point
from gridstar._model.shaping.disc_map import DiscMap
from gridstar._model.shaping.route import Router, least_size
from gridstar._model.shaping.smoothing import smooth, turning_points
from gridstar._model.sight.field_of_view import visible
from gridstar._model.sight.goal_range import allowed_ends, spread_goals
from gridstar._model.sight.line_of_sight import as_radius, line_of_sight
from gridstar._model.units.dominators import DepthFirstTree
from gridstar._model.units.steering import flight_values, steps_of
from gridstar._model.units.unit_view import UnitView, is_walkable, neighbors

__all__ = [
    "IGNORE",
    "KEEP",
    "LAST_COST",
    "REFUSE",
    "CellAmounts",
    "CellSet",
    "DepthFirstTree",
    "DiscMap",
    "Floor",
    "Geometry",
    "GridMap",
    "Guide",
    "Planner",
    "Query",
    "Router",
    "StepFactors",
    "Terrain",
    "Unit",
    "UnitView",
    "World",
    "allowed_ends",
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
