# Uses: expanders/unit_steps.pxi

cimport cython

from gridstar._core.map.view cimport exits_from
from gridstar._core.support.common cimport Index, prefetch
from gridstar._core.workspace.nodes cimport Id, Node
from gridstar._core.workspace.plan cimport DENSE
from gridstar._core.workspace.search cimport Edge, Search, room_for_edges


@cython.final
@cython.no_gc
cdef class BreadthFirst:
    """With no goal, steps of one cost and sources of one value, no cell is ever improved."""

    cdef inline void start(self, Search* search) noexcept nogil:
        pass

    cdef inline Node* node(self, Search* search, Id id) noexcept nogil:
        return search.workspace.stores[<int>DENSE].items + id

    cdef inline Index cell(self, Search* search, Id id) noexcept nogil:
        return id

    cdef inline int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        cdef Edge* first = room_for_edges(&search.workspace, 8 * count + 1)
        cdef Edge* edges = first
        cdef Index i, stride = search.view.lattice.stride
        cdef unsigned exits
        for i in range(count):
            exits = exits_from(&search.view, batch[i], search.problem.backward)
            edges = mark_new(search, batch[i], exits, edges)
        keep_edges(search, first, edges)
        for i in range(edges - first):  # The next layer would wait for each new row.
            prefetch(self.node(search, first[i].id) - stride)
            prefetch(self.node(search, first[i].id) + stride)
        return 0
