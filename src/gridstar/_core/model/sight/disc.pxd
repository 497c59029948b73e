# The C types of `_model/sight/disc.py`.

cimport cython

from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.world cimport World
from gridstar._core.model.sight.segment cimport Segment
from gridstar._core.model.units.unit_view cimport UnitView

cdef double TOUCHING, FAR_AWAY


@cython.final
cdef class Disc:
    cdef UnitView view
    cdef World world
    cdef Geometry geometry
    cdef double radius, inset
    cdef bint heeds_fences
    cdef double[4] ends, line
    cdef Index first, last

    cdef bint clears(self, Segment segment) except -1

    @cython.locals(i=int)
    cdef bint fits(self, Segment segment) except -1

    @cython.locals(i=int, u=double, v=double)
    cdef void take_ends(self, Segment segment) noexcept

    @cython.locals(geometry=Geometry, shift=double)
    cdef Index _cell_under(self, double u, double v) noexcept

    @cython.locals(
        geometry=Geometry, view=UnitView, u=double, v=double, du=double, dv=double, margin=double,
        reach_u=double, reach_v=double, slope=double, top=double, bottom=double, fenced=bint,
        first=double, last=double, x=Index, y=Index, left=Index, right=Index, row=Index,
        first_row=Index, cell=Index,
    )
    cdef bint sweep(self, Segment segment) except -1

    @cython.locals(u=double, v=double, world=World)
    cdef void _set_line(self, Segment segment) noexcept

    @cython.locals(geometry=Geometry, cell=Index, side=int, is_fenced=bint)
    cdef bint _overlaps_fence(self, Index x, Index y) noexcept

    @cython.locals(
        geometry=Geometry, world=World, ax=double, ay=double, bx=double, by=double,
        px=double, py=double, qx=double, qy=double, u=double, v=double,
        allowed=double, nearest=double, corner=int, side=int, i=int,
    )
    cdef bint _overlaps(self, Index x, Index y, int first_side, int sides) noexcept


cdef Index _next_above(double position, Index count) noexcept


@cython.locals(dx=double, dy=double, along=double, square=double, share=double)
cdef double _gap(double x, double y, double ax, double ay, double bx, double by) noexcept


@cython.locals(from_ends=double)
cdef double _gap_between(
    double ax, double ay, double bx, double by, double px, double py, double qx, double qy
) noexcept


@cython.locals(dx=double, dy=double, p=double, q=double)
cdef bint _straddles(
    double ax, double ay, double bx, double by, double px, double py, double qx, double qy
) noexcept
