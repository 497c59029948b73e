# The C types of `_model/units/steering.py`.

cimport cython

from gridstar._core.model.input.cells cimport CellAmounts, CellSet, scaled_amounts
from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf


@cython.locals(
    geometry=Geometry, stride=Index, xy="int[::1]", i=Index, x=Index, y=Index,
    here=Index, target=Index, dx=Index, dy=Index,
)
cpdef steps_of(UnitView view, CellSet units, const int[::1] targets, choices)


@cython.locals(geometry=Geometry, values=CellAmounts)
cpdef CellAmounts flight_values(
    GridMap grid_map, Query query, CellAmounts goals, tree, double factor
)


@cython.locals(
    left=Index, top=Index, right=Index, bottom=Index, i=Index, x=Index, y=Index, step=Index,
    count=Index, is_filled=bint, cost=double, cells=list, amounts=list,
)
cdef CellAmounts _values_round(Geometry geometry, CellSet goals, cost_of, double factor)
