# The C types of `_model/map/geometry.py`.

cimport cython

ctypedef Py_ssize_t Index


@cython.locals(pair=tuple)
cpdef tuple unpack_cell(cell, name)
cpdef Index magnitude(Index whole) noexcept
cdef Index _carry(double offset) noexcept


@cython.final
cdef class Geometry:
    cdef readonly Index width, height, stride, size
    cdef readonly object rules, shape
    cdef readonly bint transposed, is_hex
    cdef int[8] dx, dy
    cdef Index[8] offsets
    cdef int[3][3] directions
    cdef unsigned char[1024] exit_table
    cdef double diagonal
    cdef int shifts_rows, shifts_columns
    cdef double[2] row_shift, column_shift, step_weights
    cdef int side_count
    cdef double[7] side_u, side_v

    cpdef Index index_of(self, Index x, Index y) noexcept
    cdef Index x_of(self, Index index) noexcept
    cdef Index y_of(self, Index index) noexcept
    cpdef tuple cell(self, Index index)
    cdef double u_of(self, Index x, Index y) noexcept
    cdef double v_of(self, Index x, Index y) noexcept
    cdef Index x_beyond(self, Index x, Index y, int side) noexcept
    cdef Index y_beyond(self, Index x, Index y, int side) noexcept
    cdef double corner_u(self, int side) noexcept
    cdef double corner_v(self, int side) noexcept

    @cython.locals(across=double, down=double)
    cdef double dot(self, double u, double v, double other_u, double other_v) noexcept

    cpdef bint contains(self, Index x, Index y) noexcept

    @cython.locals(by_column=int)
    cdef inline int exits(self, Index index, int walls) noexcept

    @cython.locals(x=Index, y=Index)
    cpdef Index find(self, cell, name) except -1

    cpdef Index index(self, cell, name) except -1

    @cython.locals(i=Index, items="int[::1]")
    cpdef coordinates(self, const int[::1] indices)

    cdef Index steps(self, Index ax, Index ay, Index bx, Index by) noexcept
    cdef bint touch(self, Index a, Index b) noexcept
