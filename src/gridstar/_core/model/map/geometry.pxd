# The C types of `_model/map/geometry.py`.

cimport cython

# 64 bits on every platform, so that no sum of a user's coordinates and ranges can overflow.
# A function that is `except -1` returns `Py_ssize_t`, since Cython 3.3 writes bad C for this type.
ctypedef long long Index


@cython.locals(pair=tuple)
cpdef tuple unpack_cell(cell, name)
cdef Index _padded(Index side) noexcept


@cython.final
cdef class Geometry:
    cdef readonly Index width, height, stride, size
    cdef readonly object rules, shape
    cdef readonly bint transposed, is_hex
    cdef int[8] dx, dy
    cdef Index[8] offsets
    cdef int[3][3] directions
    cdef bytes exit_table
    cdef double diagonal
    cdef int shifts_rows, shifts_columns
    cdef double[2] row_shift, column_shift, step_weights
    cdef int side_count
    cdef int[2][6] side_directions
    cdef double[7] side_u, side_v
    cdef double[6] corner_u, corner_v
    cdef double u_squared, v_squared

    cpdef Index index_of(self, Index x, Index y) noexcept
    cdef Index x_of(self, Index index) noexcept
    cdef Index y_of(self, Index index) noexcept
    cpdef tuple cell(self, Index index)
    cdef double u_of(self, Index x, Index y) noexcept
    cdef double v_of(self, Index x, Index y) noexcept
    cdef int direction_across(self, Index x, Index y, int side) noexcept
    cpdef bint contains(self, Index x, Index y) noexcept

    @cython.locals(x=Index, y=Index)
    cpdef Py_ssize_t find(self, cell, name) except -1

    cpdef Py_ssize_t index(self, cell, name) except -1

    @cython.locals(i=Index, items="int[::1]")
    cpdef coordinates(self, const int[::1] indices)

    @cython.locals(i=Index, x=Index, y=Index, items="int[::1]")
    cdef indices(self, const int[::1] xy, Index count)

    cdef Index steps(self, Index ax, Index ay, Index bx, Index by) noexcept
    cdef bint touch(self, Index a, Index b) noexcept
