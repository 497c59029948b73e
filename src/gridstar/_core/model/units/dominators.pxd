# The C types of `_model/units/dominators.py`.

cimport cython

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.units.unit_view cimport UnitView

cdef int NO_START


@cython.final
cdef class DepthFirstTree:
    cdef UnitView view
    cdef GridMap map
    cdef Geometry geometry
    cdef bint orthogonal
    cdef dict departures, arrivals
    cdef unsigned char[::1] is_linked
    cdef int count, direction_count
    cdef int[::1] number, cell, parent, semi, ancestor

    @cython.locals(cell=Index)
    cdef _mark(self, list cells)

    @cython.locals(
        node=int, work=Index, waiting=dict, cell=Index, source=Index, other=Index,
        ways=int, direction=int,
    )
    cpdef grow(self, Index goal, Index blocked)

    @cython.locals(ways=int, barred=int)
    cdef inline int _directions(self, Index cell, bint inward) except -1

    cpdef bint has(self, Index cell) noexcept
    cpdef Index parent_of(self, Index cell) noexcept

    @cython.locals(
        count=int, found=list, semi="int[::1]", bound="int[::1]", start=Index,
        node=int, parent=int, highest=int, work=Index,
    )
    cpdef list dominators(self, list starts, bint is_symmetric)

    @cython.locals(cell=Index, other=Index, highest=int, ways=int, direction=int)
    cdef inline int _semidominator(self, int node, bint is_symmetric) except -1

    @cython.locals(highest=int, above=int)
    cdef inline int _way_up(self, int node, int other, bint is_symmetric) noexcept
