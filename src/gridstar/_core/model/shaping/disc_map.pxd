# The C types of `_model/shaping/disc_map.py`.

cimport cython

from gridstar._core.model.input.cells cimport CellAmounts
from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.map.world cimport World
from gridstar._core.model.sight.disc cimport Disc
from gridstar._core.model.sight.segment cimport Segment
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf
cdef int NO_ROOM, ROOMY, TIGHT


@cython.final
cdef class DiscMap:
    cdef GridMap map
    cdef Geometry geometry
    cdef World world
    cdef double radius
    cdef long long version
    cdef unsigned char[::1] places, walls
    cdef dict squeezes
    cdef set avoided
    cdef CellAmounts extra_cost

    cdef double u(self, Index cell) noexcept
    cdef double v(self, Index cell) noexcept

    @cython.locals(view=UnitView, segment=Segment, disc=Disc, areas=list, stage=int)
    cpdef GridMap update(self, Query query)

    @cython.locals(
        geometry=Geometry, size=Index, left=Index, top=Index, width=Index, height=Index,
        right=Index, bottom=Index, y=Index, cell=Index,
    )
    cdef _redo(self, list areas, int stage, Segment segment, Disc disc)

    @cython.locals(view=UnitView, place=int)
    cdef _find_place(self, Index cell, Segment segment, Disc disc)

    cdef bint is_clear(self, Index a, Index b, Segment segment, Disc disc) except -1

    @cython.locals(place=int, direction=int, other=Index)
    cdef bint _is_usable(self, Index cell, Segment segment, Disc disc) except -1

    @cython.locals(geometry=Geometry, directions=int, direction=int, target=Index, dx=Index)
    cdef _find_squeezes(self, Index cell, Segment segment, Disc disc)

    @cython.locals(
        old=Geometry, result=GridMap, a=Index, b=Index, cell=Index, directions=int, direction=int,
        target=Index, cost=double,
    )
    cdef GridMap _searchable(self, UnitView view)

    @cython.locals(geometry=Geometry, dx=Index, dy=Index, target=Index, across=int, down=int)
    cdef double _cost(self, UnitView view, Index cell, int direction) except -1
