# The C types of `_model/sight/goal_range.py`.

cimport cython

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.input.cells cimport CellAmounts, CellSet, room_for_amounts
from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.sight.segment cimport Segment
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf
cdef Index PAGE_LENGTH


@cython.locals(ranges=GoalRanges, cells=CellSet, spread=CellAmounts, i=Index)
cpdef CellAmounts spread_goals(Geometry geometry, Query query, CellAmounts goals)


@cython.locals(geometry=Geometry, looks=bint, ranges=GoalRanges, i=Index)
cpdef CellSet allowed_ends(GridMap grid_map, Query query, CellSet goals)


@cython.final
cdef class GoalRanges:
    cdef Geometry geometry
    cdef Segment segment
    cdef Index within, extent, count, work
    cdef dict pages

    @cython.locals(
        geometry=Geometry, within=Index, extent=Index, left=Index, right=Index, top=Index,
        bottom=Index, number=Index, x=Index, y=Index, row=Index, cell=Index, near_x=Index,
        near_y=Index, page="double[::1]",
    )
    cdef add(self, Index goal_x, Index goal_y, double value)

    cdef _page(self, number)
    cdef bint _sees(self, Index cell, Index goal_x, Index goal_y) except -1

    @cython.locals(result=CellAmounts, number=Index, page="double[::1]", i=Index)
    cdef CellAmounts listed(self)
