# The model's C types and functions that the rest of the core uses.

from gridstar._core.model.input.cells cimport CellAmounts, CellSet
from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.map.step_factors cimport StepFactors
from gridstar._core.model.shaping.straighten cimport tidied
from gridstar._core.model.sight.goal_range cimport allowed_ends
from gridstar._core.model.units.unit_view cimport UnitView
