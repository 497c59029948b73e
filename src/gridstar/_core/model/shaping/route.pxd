# The C types of `_model/shaping/route.py`.

cimport cython
from libc cimport math

from gridstar._core.model.input.cells cimport CellSet
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.map.world cimport World
from gridstar._core.model.shaping.disc_map cimport DiscMap
from gridstar._core.model.shaping.smoothing cimport Polyline
from gridstar._core.model.sight.disc cimport Disc
from gridstar._core.model.sight.segment cimport Segment
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf, SUM_ROUNDING, TOUCHING, MIN_RADIUS


@cython.locals(most=double, side=int, across=double, down=double)
cpdef Py_ssize_t least_size(Geometry geometry, World world, double radius) except -1


@cython.final
cdef class Router:
    cdef UnitView view
    cdef World world
    cdef Geometry geometry
    cdef Segment segment
    cdef Disc disc
    cdef DiscMap disc_map
    cdef CellSet barred_ends
    cdef double u, v, bend_u, bend_v

    @cython.locals(
        geometry=Geometry, own=Index, own_x=Index, own_y=Index, x=Index, y=Index,
        cell=Index, best=Index, gap=double, least=double, u=double, v=double,
    )
    cpdef Py_ssize_t cell_near(self, tuple point, bint is_start) except -1

    cdef bint _has_room(self, Index cell) except -1
    cdef double _u_of(self, Index x, Index y) noexcept
    cdef double _v_of(self, Index x, Index y) noexcept

    @cython.locals(
        geometry=Geometry, line=Polyline, i=Index, x=Index, y=Index, cell=Index, u=double, v=double,
        points=list, count=Index,
    )
    cpdef list points(self, const int[::1] xy, tuple start, tuple goal, bint is_fenced)

    @cython.locals(before=Index)
    cdef _round_corner(self, Polyline line, DiscMap disc_map, Index cell, Index beside)

    @cython.locals(total=double, leg=double, i=Index, x=Index, y=Index)
    cpdef bint goes_straight(self, tuple start, tuple goal, list route, double cost) except -1

    @cython.locals(first=Index, last=Index, u=double, v=double)
    cdef double _leg_cost(self, tuple start, tuple end) except -1

    @cython.locals(
        geometry=Geometry, view=UnitView, fenced=GridMap, x=Index, y=Index, side=int,
        cell=Index, left=int, ahead=int, right=int,
    )
    cpdef GridMap fenced_map(self)

    @cython.locals(geometry=Geometry, view=UnitView, target=Index)
    cdef bint _is_too_narrow(self, Index cell, int left, int ahead, int right) except -1

    @cython.locals(geometry=Geometry, x=Index, y=Index)
    cdef Py_ssize_t _locate(self, tuple point) except -1

    @cython.locals(last=Index, is_clear=bint)
    cdef bint _steer(self, Polyline line, Index cell, double u, double v) except -1

    @cython.locals(
        geometry=Geometry, segment=Segment, disc=Disc, a=Index, b=Index, x=Index, y=Index,
        u=double, v=double, end_u=double, end_v=double, bend_u=double, bend_v=double,
        slope=double, across=double, slant_u=double, slant_v=double, corner=int, length=double,
        least=double, bends=int,
    )
    cdef bint _find_way(self) except -1
