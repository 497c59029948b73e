cimport cython

from gridstar._shared.census_c cimport Census

cdef double inf
cdef unsigned char OPEN, BLOCKED, SOLID

ctypedef Py_ssize_t Index


@cython.final
cdef class Board:
    cdef readonly Index width, height, stride, size
    cdef readonly object layout
    cdef readonly Census census
    cdef readonly unsigned char[::1] walls
    cdef public double[::1] costs
    cdef public unsigned short[::1] barred
    cdef public Index cost_mask, fence_mask, uncounted
    cdef public long long version
    cdef public set fences
    cdef public dict portals, arrivals
    cdef public Board baseline

    @cython.locals(x=Index, y=Index)
    cpdef Index index(self, cell, name) except -1

    @cython.locals(items=list)
    cpdef list indices(self, cells, name)
    cpdef tuple cell(self, Index index)

    @cython.locals(i=Index, items="int[::1]")
    cpdef coordinates(self, const int[::1] indices)

    cpdef double cost(self, Index index) noexcept

    @cython.locals(x=Index, y=Index, items="double[::1]")
    cpdef all_costs(self)

    @cython.locals(index=Index, cost=double)
    cpdef spread_costs(self)

    @cython.locals(y=Index, first=Index, index=Index)
    cpdef open_by_cost(self)

    @cython.locals(index=Index, run=Index, cost=double)
    cpdef recount(self)

    @cython.locals(y=Index, first=Index, index=Index)
    cdef bint _holds(self, Index left, Index top, Index width, Index height, int state) noexcept

    @cython.locals(y=Index, first=Index, index=Index, changed=Index)
    cpdef paint(self, Index left, Index top, Index width, Index height, double cost)

    @cython.locals(old=double)
    cdef bint _set(self, Index index, double cost) noexcept

    @cython.locals(index=Index)
    cpdef bint undercuts(self, Board other) noexcept

    @cython.locals(index=Index, cost=double)
    cpdef bint costs_are_valid(self) noexcept
