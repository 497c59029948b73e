# The C types of `sight.py`.

cimport cython


cpdef double as_radius(value) except -1


@cython.locals(view=UnitView, segment=Segment)
cpdef bint line_of_sight(
    GridMap grid_map, Query query, World world, double radius, Index a, Index b
) except -1


@cython.locals(
    cells=list, within=Index, extent=Index, x=Index, y=Index, near_x=Index, near_y=Index
)
cdef list _in_range(Geometry geometry, Query query, Index goal_x, Index goal_y)


@cython.locals(geometry=Geometry, segment=Segment, ends=set, i=Index, goal=Index, cell=Index)
cpdef CellSet ends_in_sight(GridMap grid_map, Query query, CellSet goals)


@cython.locals(values=dict, spread=CellAmounts, i=Index, x=Index, y=Index)
cpdef CellAmounts spread_goals(Geometry geometry, Query query, CellAmounts goals)
