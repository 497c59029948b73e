cimport cython

from gridstar._core.support.common cimport Index
from gridstar._core.workspace.search cimport Search


@cython.final
@cython.no_gc
cdef class Zero:
    """With no goal, A* is Dijkstra's algorithm."""

    cdef inline void start(self, Search* search) noexcept nogil:
        pass

    cdef inline double estimate(self, Search* search, Index cell) noexcept nogil:
        return 0

    cdef inline void prefetch(self, Search* search, Index cell) noexcept nogil:
        pass
