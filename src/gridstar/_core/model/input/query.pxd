# The C types of `_model/input/query.py`.

cimport cython

from gridstar._core.model.input.cells cimport (
    CellAmounts, CellSet, keeps_outside, read_amounts, read_cells,
)
from gridstar._core.model.map.geometry cimport Geometry, Index, unpack_cell

cdef double inf
cdef double COST_ALLOWANCE


@cython.final
cdef class Query:
    cdef Geometry geometry
    cdef readonly Index size, within
    cdef readonly double turn_cost, cost_limit
    cdef readonly bint partial, in_sight, straight, safe_beyond_goals
    cdef readonly CellSet avoid, dead_ends, pass_only, barred_ends, threats
    cdef readonly CellAmounts extra_cost

    @cython.locals(extra=CellAmounts, cells=CellSet)
    cdef _set(self, str name, value)

    @cython.locals(cells=CellSet)
    cdef CellSet _some_cells(self, value, name)

    cpdef bint is_default(self) noexcept
    cpdef tuple goal(self, cell)
    cpdef int outside(self) except -1

    @cython.locals(query=Query)
    cpdef Query exempting(self, Index start, Index goal, CellSet goals)

    cpdef bint limits_ends(self) noexcept
    cpdef Query for_unit(self, size, avoid)

    @cython.locals(query=Query)
    cpdef Query altered(self, str name, value)

    @cython.locals(query=Query)
    cpdef Query for_fleeing(self, CellSet threats)

    @cython.locals(query=Query)
    cdef Query _copy(self)

    cpdef Query exempting_ends(self, CellSet path)


cdef _whole(value, name, least, most)
