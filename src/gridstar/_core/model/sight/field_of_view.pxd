# The C types of `_model/sight/field_of_view.py`.

cimport cython
from libc cimport math

from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.sight.segment cimport Segment
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf
cdef double RADIUS_ALLOWANCE
cdef int MAX_NESTING


@cython.locals(geometry=Geometry, view=UnitView, seen=set)
cpdef set visible(GridMap grid_map, Query query, Index cell, double radius)


@cython.locals(
    geometry=Geometry, grid_map=GridMap, seen=set, eye_x=Index, eye_y=Index, x=Index, y=Index,
    cell=Index, side=int, direction=int, wall_x=Index, wall_y=Index,
)
cdef set _visible_hexes(Segment segment, Index eye, Index reach)


@cython.locals(geometry=Geometry, kept=set, cell=tuple)
cdef set _unfenced(Segment segment, Index eye, set seen)


@cython.final
cdef class Shadowcaster:
    cdef UnitView view
    cdef GridMap map
    cdef Geometry geometry
    cdef double radius
    cdef Index x, y, direction
    cdef bint seals_corners
    cdef set seen
    cdef list postponed

    @cython.locals(direction=int)
    cdef set cast(self)

    @cython.locals(
        geometry=Geometry, dx=int, dy=int, step=Index, middle=Index, length=Index, x=Index, y=Index,
        first=Index, last=Index, half=Index, centre=Index, column=Index, is_lit=bint, is_wall=bint,
        is_opaque=bint, cell=Index, outward=Index, direction=int,
    )
    cdef _scan(self, Index depth, Index low, Index low_run, Index high, Index high_run, int nesting)
