# The C types of `smoothing.py`.

cimport cython


@cython.locals(
    view=UnitView, count=Index, i=Index, dx=Index, dy=Index, anchor=Index, written=Index,
    xy="int[::1]", lengths="double[::1]", kept="int[::1]",
)
cpdef list smooth(GridMap grid_map, Query query, CellSet path)


@cython.locals(good=Index, bad=Index, probe=Index, i=Index, stretch=double)
cdef Index _farthest(
    UnitView view, CellSet path, double[::1] lengths, int[::1] kept, Index anchor, Index count
) except -1


@cython.locals(
    i=Index, x=int, y=int, next_x=int, next_y=int, row_shift="double[2]", column_shift="double[2]"
)
cpdef list turning_points(const int[::1] xy, rules)
