"""The model, compiled. It offers the API the same names as `_fallback/model.py`.

Each `.pxd` here declares the C types of the module at the same path under `_model/`. Every module
is imported below, since tools that freeze a game cannot see the imports inside an extension.
"""

from .crowd import choices, corridors, detours
from .crowd.floor import Floor, Unit
from .crowd.guide import Guide, Terrain
from .crowd.planner import Planner
from .input.cells import (
    IGNORE,
    KEEP,
    REFUSE,
    CellAmounts,
    CellSet,
    by_rows,
    read_amounts,
    read_cells,
)
from .input.query import Query
from .map import edit_log, links
from .map.clearance import clearance, inflated
from .map.geometry import Geometry
from .map.grid_map import LAST_COST, GridMap
from .map.step_factors import StepFactors
from .map.world import World, unpack_point
from .shaping import straighten
from .shaping.disc_map import DiscMap
from .shaping.route import Router, least_size
from .shaping.smoothing import smooth, turning_points
from .sight import disc, segment
from .sight.field_of_view import visible
from .sight.goal_range import allowed_ends, spread_goals
from .sight.line_of_sight import as_radius, line_of_sight
from .units.dominators import DepthFirstTree
from .units.steering import flight_values, steps_of
from .units.unit_view import UnitView, is_walkable, neighbors
