# The C types of `_model/shaping/smoothing.py`.

cimport cython

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.input.cells cimport CellSet
from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.map.world cimport World
from gridstar._core.model.sight.disc cimport Disc
from gridstar._core.model.sight.segment cimport Segment
from gridstar._core.model.units.unit_view cimport UnitView, next_probe

cdef double inf, SUM_ROUNDING
cdef int MAX_PASSES


@cython.locals(geometry=Geometry, view=UnitView, line=Polyline, i=Index, x=Index, y=Index)
cpdef list smooth(GridMap grid_map, Query query, World world, double radius, CellSet path)


@cython.final
cdef class Polyline:
    cdef Segment segment
    cdef Index count, work
    cdef double[::1] points

    cdef Index cell(self, Index i) noexcept
    cdef double u(self, Index i) noexcept
    cdef double v(self, Index i) noexcept

    @cython.locals(last=Index, cost=double)
    cdef add(self, Index cell, double u, double v)

    @cython.locals(anchor=Index, kept=Index, end=Index, cost=double)
    cdef pull_taut(self, Disc disc)

    @cython.locals(
        segment=Segment, left=Index, cell=Index, u=double, v=double,
        good=Index, bad=Index, probe=Index, end=Index, cost=double, good_cost=double,
    )
    cdef Py_ssize_t _farthest(self, Disc disc, Index anchor) except -1

    @cython.locals(total=double, i=Index)
    cdef double _cost_between(self, Index first, Index last) noexcept

    cdef void _put(self, Index i, Index cell, double u, double v, double cost) noexcept


@cython.locals(
    i=Index, x=Index, y=Index, next_x=Index, next_y=Index,
    row_shift="double[2]", column_shift="double[2]"
)
cpdef list turning_points(const int[::1] xy, rules)
