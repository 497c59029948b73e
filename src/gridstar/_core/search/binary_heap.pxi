cimport cython
from libc.math cimport INFINITY, fabs
from libc.stdlib cimport free

from gridstar._core.support.common cimport Index, reserve
from gridstar._core.support.vector cimport Vector, append, pop
from gridstar._core.workspace.sparse_nodes cimport Id, low_part, paged_node
from gridstar._core.workspace.precise cimport STEP_TOLERANCE, PreciseCost, difference, precise_sum
from gridstar._core.workspace.search cimport Edge, Search


cdef struct Entry:
    PreciseCost f
    float h  # Among equal f, the node nearest the goal goes first.
    Id id


cdef inline bint precedes(const Entry* a, const Entry* b) noexcept nogil:
    cdef double ahead = difference(a.f, b.f)
    return (ahead < 0) | ((ahead == 0) & (a.h < b.h))


@cython.final
@cython.no_gc
cdef class BinaryHeap:
    """One node at a time, in the exact order, whatever the costs."""

    cdef Entry* entries  # The root is entry 1.
    cdef Index count, capacity
    cdef Entry last  # To leave the heap.
    cdef double slack  # An f that is above the last by no more than this is equal to it.
    # A step towards the goal that keeps f comes next anyway, so it skips the heap.
    cdef Vector ties

    def __dealloc__(self):
        free(self.entries)
        free(self.ties.items)

    cdef inline int start(self, Search* search, double least_f) except -1 nogil:
        self.count = self.ties.count = 0
        self.last.f, self.slack = PreciseCost(-INFINITY, 0), 0
        return 0

    cdef inline int push(
        self, Search* search, const Edge* edges, const double* g, const double* h, Index count
    ) except -1 nogil:
        cdef Index i
        for i in range(count):
            if g[i] + h[i] <= search.workspace.bound:
                self._push_one(search, <Id>edges[i], g[i], h[i])
        return 0

    cdef inline int _push_one(self, Search* search, Id id, double g, double h) except -1 nogil:
        cdef PreciseCost f = PreciseCost(g + h, 0)
        if search.plan.precise:
            f = precise_sum(PreciseCost(g, low_part(paged_node(&search.workspace.paged, id))[0]), h)
        if (difference(f, self.last.f) <= self.slack) & (<float>h < self.last.h):
            return append(&self.ties, id)
        return self.insert(Entry(f, <float>h, id))

    cdef inline Index pop(self, Search* search, Id** batch) except -1 nogil:
        if self.ties.count:
            self.last.id = pop(&self.ties)
        elif self.count and self.entries[1].f.high <= search.workspace.bound:
            self.last = self.remove()
            self.slack = fabs(self.last.f.high) * search.plan.tolerance
            self.slack = min(self.slack, STEP_TOLERANCE * search.view.cost_range.least)
        else:
            return 0
        batch[0] = &self.last.id
        return 1

    cdef inline bint is_settled(self, Search* search) noexcept nogil:
        return True

    cdef int insert(self, Entry entry) except -1 nogil:
        reserve(&self.entries, &self.capacity, self.count + 3, sizeof(Entry))
        self.count += 1
        self._sift_up(self.count, entry)
        return 0

    cdef Entry remove(self) noexcept nogil:
        cdef Entry* entries = self.entries
        cdef Entry top = entries[1]
        cdef Index hole = 1, child = 2, count = self.count
        # Sinking the hole to a leaf is predictable, and the last entry belongs near there.
        while child < count:
            child += precedes(&entries[child + 1], &entries[child])
            entries[hole] = entries[child]
            hole, child = child, 2 * child
        self.count -= 1
        if hole != count:
            self._sift_up(hole, entries[count])
        return top

    cdef inline void _sift_up(self, Index hole, Entry entry) noexcept nogil:
        while hole > 1 and precedes(&entry, &self.entries[hole >> 1]):
            self.entries[hole] = self.entries[hole >> 1]
            hole >>= 1
        self.entries[hole] = entry
