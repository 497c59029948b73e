# The C types of `_model/crowd/guide.py`.

cimport cython

from gridstar._core.model.input.cells cimport CellAmounts, CellSet
from gridstar._core.model.input.query cimport Query
from gridstar._core.model.map.geometry cimport Geometry, Index
from gridstar._core.model.map.grid_map cimport GridMap
from gridstar._core.model.units.unit_view cimport UnitView

cdef double inf
cdef Index REMEMBERED_CELLS, LEAST_PATCHES, CELLS_PER_PATCH


@cython.final
cdef class Terrain:
    cdef readonly GridMap map
    cdef readonly Query query
    cdef object engine, read, view_moves, view_is_wall, __weakref__
    cdef UnitView view
    cdef dict known
    cdef long long version

    @cython.locals(moves=dict)
    cdef dict moves(self, cell)

    cdef bint is_wall(self, Index cell) except -1
    cdef field_to(self, Index goal)

    @cython.locals(route=Route)
    cdef Route route(self, Index start, Index goal)

    cdef CellSet _only(self, Index cell)


@cython.final
cdef class Guide:
    cdef readonly Terrain terrain
    cdef object goal, tree, __weakref__
    cdef Index orders
    cdef Route route

    cdef Py_ssize_t next(self, cell) except -1
    cpdef Py_ssize_t ahead(self, cell) except -1
    cdef double cost(self, cell) except? -1


@cython.final
cdef class Route:
    cdef Terrain terrain
    cdef Index start, capacity
    cdef long long version
    cdef dict nexts, costs

    @cython.locals(least=double, step=double, rest=double)
    cdef double cost(self, cell) except? -1

    @cython.locals(cost=double)
    cdef bint join(self, cell) except -1

    @cython.locals(version="long long")
    cdef bint survives_edits(self) except -1


@cython.locals(geometry=Geometry, view=UnitView, i=Index, cost=double, cell=object)
cpdef _record(Route route, const int[::1] xy)


@cython.locals(
    grid_map=GridMap, geometry=Geometry, left=Index, top=Index, width=Index, height=Index,
    x=Index, y=Index,
)
cpdef bint _is_untouched(Route route) except -1
