# The C types of `inflate.py`.

cimport cython


@cython.locals(pitch_x=double, pitch_y=double)
cpdef GridMap inflated(GridMap source, double radius, pitch)


@cython.locals(
    geometry=Geometry, width=Index, i=Index, x=Index, y=Index, first=Index, left=Index, end=Index,
    from_right=Index, stop=Index,
    shifts_rows=bint, shifts_columns=bint, row_shift="double[2]", column_shift="double[2]",
    wall_row="int[::1]", span_end="int[::1]", rise=double, centre=double, half=double,
)
cdef _sweep(
    GridMap source, GridMap target, double reach_x, double reach_y, int parity, int heading
)
