# The C types of `_model/shaping/straighten.py`.

cimport cython

from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.units.unit_view cimport UnitView, next_probe

cdef double inf
cdef double ROUNDING_MARGIN, SUM_ROUNDING


@cython.locals(count=Index)
cpdef tidied(GridMap grid_map, Query query, xy)


@cython.final
cdef class Straightener:
    cdef UnitView view
    cdef GridMap map
    cdef Geometry geometry
    cdef int[::1] xy
    cdef bint compares_costs, only_walls, has_repeats
    cdef Index u, v, steps, second_steps, cell, error
    cdef Index[2] du, dv

    @cython.locals(last=Index)
    cdef Py_ssize_t pull_taut(self) except -1

    @cython.locals(sign=Index, left=Index, good=Index, bad=Index, probe=Index, other=Index)
    cdef _pull(self, Index anchor, Index end)

    @cython.locals(
        line=double, total=double, least=double, cost=double,
        i=Index, x=Index, y=Index, next_x=Index, next_y=Index,
    )
    cdef bint _fits(self, Index first, Index last) except -1

    @cython.locals(
        geometry=Geometry, du=Index, dv=Index, swaps=bint, along=Index, across=Index,
        forward=Index, sideways=Index, first_along=Index, first_across=Index, second_along=Index,
    )
    cdef void _aim(self, Index x, Index y, Index end_x, Index end_y) noexcept

    @cython.locals(place=Index, end=Index, total=double, direction=int)
    cdef double _draw(self, Index first, Index last, bint writes) except -1

    @cython.locals(
        u=Index, v=Index, next_u=Index, next_v=Index, dx=Index, dy=Index,
        steps=Index, error=Index, leeway=Index, attempt=int, kind=int,
    )
    cdef int _step(self) except -2

    @cython.locals(
        grid_map=GridMap, stride=Index, cell=Index, x=Index, y=Index,
        first_x=Index, first_y=Index, second_x=Index, second_y=Index, dx=Index, dy=Index,
        steps=Index, second_steps=Index, error=Index, is_second=bint, below=Index,
    )
    cdef inline Index _cross_open_ground(self, Index place, Index last, bint writes) noexcept

    @cython.locals(kept=Index, i=Index, x=int, y=int)
    cdef Index _drop_repeats(self) noexcept


@cython.locals(
    geometry=Geometry, view=UnitView, direct="int[::1]", count=Index, i=Index, direction=int,
    x=Index, y=Index, end_x=Index, end_y=Index, next_x=Index, next_y=Index,
    strays=bint, is_step=bint,
)
cdef _direct_walk(GridMap grid_map, Query query, const int[::1] xy)
