# The C types of `_model/sight/line_of_sight.py`.

cimport cython

from gridstar._core.model.input.cells cimport CellAmounts, CellSet
from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.map.world cimport World
from gridstar._core.model.sight.disc cimport Disc
from gridstar._core.model.sight.segment cimport Segment
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf


cpdef double as_radius(value) except -1


@cython.locals(view=UnitView, segment=Segment)
cpdef bint line_of_sight(
    GridMap grid_map, Query query, World world, double radius, Index a, Index b
) except -1


@cython.locals(
    cells=list, within=Index, extent=Index, x=Index, y=Index, near_x=Index, near_y=Index
)
cdef list _in_range(Geometry geometry, Query query, Index goal_x, Index goal_y)


@cython.locals(geometry=Geometry, segment=Segment, ends=set, i=Index, goal=Index, cell=Index)
cpdef CellSet ends_in_sight(GridMap grid_map, Query query, CellSet goals)


@cython.locals(values=dict, spread=CellAmounts, i=Index, x=Index, y=Index)
cpdef CellAmounts spread_goals(Geometry geometry, Query query, CellAmounts goals)
