# The C types of `_model/sight/line_of_sight.py`.

cimport cython

from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Index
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
