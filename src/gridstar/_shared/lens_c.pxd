cimport cython
from libc cimport math

from gridstar._shared.board_c cimport Board, Index

cdef double inf
cdef int[8] DX, DY

ctypedef long long Time


@cython.final
cdef class Lens:
    cdef Board board
    cdef Index size
    cdef frozenset avoid
    cdef dict extra_cost
    cdef bytes table
    cdef double diagonal
    cdef int shifts_rows, shifts_columns

    @cython.locals(down=Index, first=Index, covered=Index)
    cpdef bint is_wall(self, Index cell) except -1

    @cython.locals(stride=Index, x=Index, y=Index, key=Index, bit=int)
    cdef int _exits(self, Index cell) except -1

    @cython.locals(cost=double)
    cdef double _step_cost(self, Index target, int direction) except -1

    @cython.locals(exits=int, direction=int, target=Index)
    cpdef dict moves(self, Index cell)

    @cython.locals(
        i=Index, cell=Index, target=Index, offset=Index, direction=int, cost=double, total=double
    )
    cpdef double walk_cost(self, const int[::1] cells) except -1

    @cython.locals(
        stride=Index, cell=Index, beside=Index, below=Index, across=int, down=int, total=double,
        dx=Time, dy=Time, x_period=Time, y_period=Time, next_x=Time, next_y=Time,
        then=Time, now=Time, end=Time,
    )
    cpdef double sight(self, Index a, Index b) except -1

    cdef bint _stops(self, Index cell, int direction, Index target, Index end) except -1

    @cython.locals(
        board=Board, count=Index, i=Index, a=Index, b=Index, dx=Time, dy=Time,
        anchor=Index, written=Index, lengths="double[::1]", kept="int[::1]",
    )
    cpdef list smooth(self, const int[::1] cells)

    @cython.locals(good=Index, bad=Index, probe=Index, i=Index, stretch=double)
    cdef Index _farthest(
        self, const int[::1] cells, double[::1] lengths, int[::1] kept, Index anchor, Index count
    ) except -1


@cython.locals(
    i=Index, x=int, y=int, next_x=int, next_y=int, row_shift="double[2]", column_shift="double[2]"
)
cpdef list turning_points(const int[::1] xy, layout)
