cimport cython

cdef double inf


@cython.final
cdef class Census:
    cdef double[32] costs
    cdef Py_ssize_t[32] counts
    cdef int kinds
    cdef readonly bint exact
    cdef readonly double cheapest, dearest

    cpdef void reset(self) noexcept

    @cython.locals(kind=int)
    cpdef void add(self, double cost, Py_ssize_t count) noexcept

    cpdef void loosen(self, double cheapest, double dearest) noexcept
    cdef void _include(self, double cost) noexcept

    @cython.locals(other=int)
    cdef void _drop(self, int kind) noexcept
