# The C types of `_model/sight/field_of_view.py`.

cimport cython
from libc cimport math

from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.sight.segment cimport Segment
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf
ctypedef long long Whole

cdef Index MUCH_SEEN, MAX_NESTING


@cython.locals(geometry=Geometry, segment=Segment, seen=set)
cpdef set visible(GridMap grid_map, Query query, Index cell, double radius)


@cython.locals(geometry=Geometry, seen=set, eye_x=Index, eye_y=Index, x=Index, y=Index)
cdef set _hexes_in_sight(Segment segment, Index cell, Index reach)


@cython.locals(geometry=Geometry, kept=set, i=Index, other=tuple)
cdef set _unfenced(Segment segment, Index cell, set seen)


@cython.final
cdef class Shadowcaster:
    cdef GridMap map
    cdef Geometry geometry
    cdef double radius
    cdef Index x, y, direction, scanned
    cdef set seen
    cdef list postponed

    @cython.locals(direction=int)
    cdef set cast(self)

    @cython.locals(
        geometry=Geometry, dx=int, dy=int, step=Index, middle=Index, length=Index, x=Index, y=Index,
        first=Whole, last=Whole, half=Whole, centre=Index, column=Whole, is_lit=bint, is_wall=bint,
    )
    cdef _scan(self, Whole depth, Whole low, Whole low_run, Whole high, Whole high_run, int nesting)
