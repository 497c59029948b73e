# Uses: expanders/node_stores.pxi

cimport cython

from gridstar._core.expanders.moves cimport expand_moves
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.sparse_nodes cimport Id


@cython.final
@cython.no_gc
cdef class General(InPagedNodes):
    """One move at a time: steps and portals, with extra costs and turns."""

    cdef inline void start(self, Search* search) noexcept nogil:
        pass

    cdef inline int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        return expand_each(search, batch, count)


cdef int expand_each(Search* search, const Id* batch, Index count) except -1 nogil:
    """Keep one copy of the general case, out of the way of the short cuts that fall back on it."""
    cdef Index i
    for i in range(count):
        expand_moves(search, batch[i])
    return 0
