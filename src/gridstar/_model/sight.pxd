# The C types of `sight.py`.

cimport cython
from libc cimport math


ctypedef long long Time

cpdef bint line_of_sight(GridMap grid_map, Query query, Index a, Index b) except -1


@cython.locals(
    grid_map=GridMap, geometry=Geometry, stride=Index, cell=Index, beside=Index, below=Index,
    across=int, down=int, total=double, dx=Time, dy=Time, x_period=Time, y_period=Time,
    next_x=Time, next_y=Time, then=Time, now=Time, end=Time,
)
cdef double segment_cost(UnitView view, Index a, Index b) except -1

cdef bint _hides(UnitView view, Index cell, int direction, Index target, Index end) except -1


@cython.locals(
    cells=list, within=Index, extent=Index, x=Index, y=Index, near_x=Index, near_y=Index
)
cdef list _in_range(Geometry geometry, Query query, Index goal_x, Index goal_y)


@cython.locals(geometry=Geometry, view=UnitView, ends=set, i=Index, goal=Index)
cpdef CellSet ends_in_sight(GridMap grid_map, Query query, CellSet goals)


@cython.locals(values=dict, spread=CellAmounts, i=Index, x=Index, y=Index)
cpdef CellAmounts spread_goals(Geometry geometry, Query query, CellAmounts goals)
