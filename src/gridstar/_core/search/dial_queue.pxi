cimport cython
from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport free

from gridstar._core.map.cost_range cimport MAX_SMALL_COST
from gridstar._core.support.common cimport Index, unlikely, zeros
from gridstar._core.support.vector cimport Vector, append
from gridstar._core.workspace.dense_nodes cimport integer_f_of
from gridstar._core.workspace.search cimport Edge, Search, batch_size
from gridstar._core.workspace.sparse_nodes cimport Id

cdef enum:
    DIAL = 2 * (MAX_SMALL_COST + 1)  # A step raises f by its cost, and at most as much again.


@cython.final
@cython.no_gc
cdef class DialQueue:
    """Dial's algorithm, for integer keys: a ring with a list for each value of f. It is exact."""

    cdef Vector* ring  # Made on first use.
    cdef int64_t current, reach  # The f of the last batch, and the most that a step adds to it.

    def __dealloc__(self):
        cdef Index slot
        for slot in range(0 if self.ring == NULL else DIAL):
            free(self.ring[slot].items)
        free(self.ring)

    cdef inline int start(self, Search* search, double least_f) except -1 nogil:
        cdef int64_t f
        cdef double unit = search.workspace.dense.unit
        if unlikely(self.ring == NULL):
            self.ring = <Vector*>zeros(DIAL, sizeof(Vector))
        for f in range(self.current, self.current + self.reach + 1):
            self.ring[f & (DIAL - 1)].count = 0
        self.reach = <int64_t>((search.view.cost_range.most + search.view.cost_range.least) / unit)
        self.current = search.workspace.pacer.current = <int64_t>(least_f / unit + 0.5)
        return 0

    cdef inline int push(
        self, Search* search, const Edge* edges, const double* g, const double* h, Index count
    ) except -1 nogil:
        """The keys hold f. The bound is checked as nodes leave."""
        cdef const uint32_t* keys = search.workspace.dense.integer_keys
        cdef Vector* ring = self.ring
        cdef Index i
        for i in range(count):
            append(ring + (integer_f_of(keys[<Id>edges[i]]) & (DIAL - 1)), <Id>edges[i])
        return 0

    cdef inline Index pop(self, Search* search, Id** batch) except -1 nogil:
        cdef int64_t last = self.current + self.reach
        cdef double unit = search.workspace.dense.unit
        cdef Vector* bucket = &self.ring[self.current & (DIAL - 1)]
        while not bucket.count:
            if self.current == last or (self.current + 1) * unit > search.workspace.bound:
                return 0
            self.current += 1
            bucket = &self.ring[self.current & (DIAL - 1)]
        search.workspace.pacer.current = self.current
        cdef Index count = min(batch_size(search), bucket.count)
        bucket.count -= count
        batch[0] = bucket.items + bucket.count
        return count

    cdef inline bint is_settled(self, Search* search) noexcept nogil:
        return True
