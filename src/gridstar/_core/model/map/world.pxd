# The C types of `_model/map/world.py`.

cimport cython
from libc cimport math

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.map.geometry cimport Index, unpack_cell

cdef double inf
cdef double BORDER_ROUNDING, MAX_NUDGE


@cython.final
cdef class World:
    cdef readonly tuple pitch, origin
    cdef readonly bint y_up
    cdef bint is_hex
    cdef double pitch_x, pitch_y, origin_x, origin_y
    cdef double row_offset, column_offset, first_u, first_v, regular_x, regular_y

    @cython.locals(u=double, v=double, half=double)
    cpdef tuple to_world(self, cell, size)

    @cython.locals(x=double, y=double)
    cpdef tuple to_cell(self, point, size)

    @cython.locals(half=double, points="double[::1]", i=Index, x=Index, y=Index, work=Index)
    cpdef to_points(self, const int[::1] xy, size)

    @cython.locals(
        inset=double, xy="int[::1]", most=double, i=Index, x=double, y=double,
        column=double, row=double, work=Index,
    )
    cpdef to_cells(self, const double[::1] points, size)

    @cython.locals(u=double, v=double)
    cdef tuple to_position(self, double x, double y, double inset)

    @cython.locals(half=double)
    cdef tuple from_position(self, double u, double v, double inset)

    cdef double _x_at(self, double u) noexcept
    cdef double _y_at(self, double v) noexcept

    @cython.locals(u=double, v=double)
    cdef tuple _cell_at(self, double x, double y, double inset)

    @cython.locals(least=double, across=double, down=double)
    cdef tuple _nearest_hex(self, tuple square, double u, double v)

    cdef double _unit_size(self, size) except -1


cdef double _in_cells(double position, double origin, double pitch, double inset) noexcept
cpdef tuple unpack_point(point, name)
cdef bint _is_plain(number) except -1
