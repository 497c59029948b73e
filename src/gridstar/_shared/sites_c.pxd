cimport cython

from gridstar._shared.board_c cimport Board, Index

cdef double inf


@cython.final
cdef class Sites:
    cdef Index stride
    cdef double[2] row_shift, column_shift, step_weights, walk_weights
    cdef double[::1] points, boxes
    cdef int[::1] second

    @cython.locals(i=Index)
    cdef _place(self, list cells)

    cdef double _u(self, Index cell) noexcept nogil
    cdef double _v(self, Index cell) noexcept nogil

    @cython.locals(i=Index, axis=Index, split=Index, below=bint)
    cdef int _grow(self, int node, Index first, Index stop) noexcept

    cdef bint is_within(self, Index cell, double steps) noexcept nogil
    cdef double walk(self, Index cell, double limit) noexcept nogil
    cdef double _gap(self, Index node, double u, double v, double p, double q) noexcept nogil

    @cython.locals(near=Index, far=Index)
    cdef double _nearest(
        self, Index node, double u, double v, double p, double q, double best
    ) noexcept nogil

    @cython.locals(node=Index, widest=Index)
    cdef list _cover(self, double onward)

    cdef tuple _beacon(self, Index node, double onward)
    cdef double _girth(self, Index node) noexcept

    @cython.locals(slack=double, least=double, cost=double, onward=dict, exits=dict)
    cdef list beacons(self, Board board, double within, double cheapest)
