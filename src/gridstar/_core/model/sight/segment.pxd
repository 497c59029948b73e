# The C types of `_model/sight/segment.py`.

cimport cython
from libc cimport math

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf


@cython.final
cdef class Segment:
    cdef UnitView view
    cdef GridMap map
    cdef Geometry geometry
    cdef Index a, b, work
    cdef double u, v, du, dv
    cdef bint is_plain, crosses_walls, crosses_fences, avoids_factors

    cdef void place(self, Index a, double u, double v, Index b, double end_u, double end_v) noexcept

    @cython.locals(
        geometry=Geometry, x=Index, y=Index, end_x=Index, end_y=Index, end_u=double, end_v=double
    )
    cdef void join(self, Index a, Index b) noexcept

    @cython.locals(mean=double, cells=Index)
    cdef double cost(self) except? -1

    cdef double move_cost(self, Index a, Index b, double du, double dv) except? -1
    cdef bint meets_factor(self, Index a, Index b) noexcept
    cdef double _length(self) noexcept
    cdef inline double _dot(self, double u, double v, double other_u, double other_v) noexcept

    @cython.locals(cost=double)
    cdef inline double _price(self, Index cell) except -1

    @cython.locals(view=UnitView, is_end=bint, extra=double)
    cdef double _surcharge(self, Index cell) except -1

    cdef inline bint _hides(self, Index cell, int direction, Index target) except -1

    @cython.locals(
        geometry=Geometry, cell=Index, target=Index, x=Index, y=Index, columns=Index, rows=Index,
        across=int, down=int, x_step=Index, y_step=Index, goes_across=bint, goes_down=bint,
        x_period=double, y_period=double, next_x=double, next_y=double,
        end=double, then=double, now=double, total=double,
    )
    cdef double _mean_over_squares(self) except? -1

    @cython.locals(
        geometry=Geometry, du=double, dv=double, ahead=int, side=int, most=double, speed=double,
        cell=Index, target=Index, x=Index, y=Index, direction=int, u=double, v=double,
        left=double, right=double, side_u=double, side_v=double, gap=double,
        then=double, now=double, total=double,
    )
    cdef double _mean_over_hexes(self, bint nudged_left) except? -1

    @cython.locals(corner_u=double, corner_v=double)
    cdef double _offset(self, double u, double v, int side) noexcept
