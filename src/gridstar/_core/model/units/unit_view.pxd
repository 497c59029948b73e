# The C types of `_model/units/unit_view.py`.

cimport cython

cimport gridstar._core.model.pacing as pacing
from gridstar._core.model.input.cells cimport CellAmounts, CellSet
from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap

cdef double inf
cdef int WEST, NORTH


@cython.final
cdef class UnitView:
    cdef GridMap map
    cdef Geometry geometry
    cdef Index size, work
    cdef bint has_own_walls
    cdef CellSet avoid, dead_ends, threats
    cdef CellAmounts extra_cost

    cdef inline int spend(self, Index cells) except -1
    cpdef inline bint is_wall(self, Index cell) except -1

    @cython.locals(down=Index, first=Index, covered=Index)
    cdef bint _covers_wall(self, Index cell) except -1

    @cython.locals(
        geometry=Geometry, fenced=int, x=Index, y=Index, columns=Index, down=Index, across=Index
    )
    cpdef int fenced_directions(self, Index cell) except -1

    cdef inline bint is_taken(self, Index cell) except -1

    @cython.locals(walls=int, row=int, middle=Index, three=int)
    cdef int open_directions(self, Index cell) except -1

    @cython.locals(geometry=Geometry, parity=Index)
    cdef inline int _directions_past(self, Index cell, int walls) noexcept

    cdef inline int _unbarred(self, Index cell, int directions) except -1
    cdef int exits(self, Index cell) except -1

    @cython.locals(down=Index, walls=int, exits=int)
    cdef inline bint allows(self, Index cell, Index dx, Index dy) except -1

    @cython.locals(cost=double)
    cdef inline double step_cost(self, Index target, int direction) except -1

    @cython.locals(exits=int, direction=int, target=Index)
    cpdef dict moves(self, Index cell)

    @cython.locals(target=Index)
    cdef inline double move_cost(self, Index cell, Index dx, Index dy) except -1

    @cython.locals(i=Index, cell=Index, dx=Index, dy=Index, total=double)
    cpdef double walk_cost(self, const int[::1] xy, Index count) except -1


@cython.locals(view=UnitView, geometry=Geometry, exits=int, x=Index, y=Index)
cpdef list neighbors(GridMap grid_map, Query query, Index cell)

cpdef bint is_walkable(GridMap grid_map, Query query, CellSet path) except -1
cpdef Index next_probe(Index good, Index bad, Index most) noexcept
