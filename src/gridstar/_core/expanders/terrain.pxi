# Uses: expanders/steps.pxi

cimport cython

from gridstar._core.support.common cimport Index
from gridstar._core.workspace.nodes cimport Id, Node
from gridstar._core.workspace.plan cimport DENSE
from gridstar._core.workspace.search cimport Search


@cython.final
@cython.no_gc
cdef class Terrain:
    """The steps that walls and fences allow, at the cells' own costs, on squares or hexes."""

    cdef inline void start(self, Search* search) noexcept nogil:
        pass

    cdef inline Node* node(self, Search* search, Id id) noexcept nogil:
        return search.workspace.stores[<int>DENSE].items + id

    cdef inline Index cell(self, Search* search, Id id) noexcept nogil:
        return id

    cdef inline int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        return take_steps(search, batch, count, False)
