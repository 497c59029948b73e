# Uses: search/binary_heap.pxi

cimport cython
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free

from gridstar._core.support.common cimport Index, bit_at, likely, lowest_bit, unlikely, zeros
from gridstar._core.support.vector cimport Vector, append
from gridstar._core.workspace.sparse_nodes cimport Id
from gridstar._core.workspace.plan cimport REOPENED_ALLOWANCE, REOPENED_DIVISOR
from gridstar._core.workspace.precise cimport PreciseCost
from gridstar._core.workspace.search cimport MAX_BATCH, Edge, Search, Statistics, batch_size

cdef enum:
    RING_WORDS = 16
    RING = 64 * RING_WORDS


@cython.final
@cython.no_gc
cdef class BucketQueue:
    """A ring of lists, each for a narrow range of f: constant time, in nearly the exact order.

    The result is exact all the same. A node that was expanded too early is reopened when a cheaper
    way to it turns up, and the search ends only when no bucket can hold anything better.
    """

    cdef Vector* ring  # Made on first use, since a sliced search needs none.
    cdef uint64_t[RING_WORDS] occupied
    cdef double origin, scale  # Bucket `n` starts where `(f - origin) * scale` is `n`.
    cdef int64_t current
    cdef double first  # The same, in the type that it is compared with.
    cdef bint oldest_first
    cdef Index served  # From the front of the current bucket.
    cdef BinaryHeap beyond

    def __cinit__(self):
        self.beyond = BinaryHeap()

    def __dealloc__(self):
        cdef Index slot
        for slot in range(0 if self.ring == NULL else RING):
            if self.ring[slot].items != NULL:
                free(self.ring[slot].items)
        free(self.ring)

    cdef inline int start(self, Search* search, double least_f) except -1 nogil:
        cdef Index word
        if unlikely(self.ring == NULL):
            self.ring = <Vector*>zeros(RING, sizeof(Vector))
        for word in range(RING_WORDS):
            while self.occupied[word]:
                self.ring[64 * word + lowest_bit(self.occupied[word])].count = 0
                self.occupied[word] &= self.occupied[word] - 1
        self.origin, self.scale = least_f, 1 / search.plan.bucket_width
        self.current, self.first = 0, 0
        self.served, self.oldest_first = 0, search.plan.oldest_first
        return self.beyond.start(search, least_f)

    cdef inline int push(
        self, Search* search, const Edge* edges, const double* g, const double* h, Index count
    ) except -1 nogil:
        cdef int[MAX_BATCH] ahead  # Of the current bucket.
        cdef int near = self._ahead(search.workspace.bound)  # Those before it need no more checks.
        cdef Index i
        for i in range(count):
            ahead[i] = self._ahead(g[i] + h[i])
        for i in range(count):
            if likely(ahead[i] < near):
                self._append(ahead[i], <Id>edges[i])
            elif g[i] + h[i] <= search.workspace.bound:
                self._add(Entry(PreciseCost(g[i] + h[i], 0), <float>h[i], <Id>edges[i]))
        return 0

    cdef inline Index pop(self, Search* search, Id** batch) except -1 nogil:
        cdef Vector* bucket = &self.ring[self.current & (RING - 1)]
        cdef const Statistics* counts = &search.statistics
        cdef Index count = batch_size(search)
        if bucket.count == self.served:
            bucket.count = self.served = 0
            if not self._advance() or self._number(search.workspace.bound) < self.first:
                return 0
            bucket = &self.ring[self.current & (RING - 1)]
            search.workspace.pacer.current = self.current
        if unlikely(REOPENED_DIVISOR * counts.reopened > counts.expansions + REOPENED_ALLOWANCE):
            self.oldest_first |= search.plan.adapts_order
        if self.oldest_first:
            count = min(MAX_BATCH, bucket.count - self.served)
            batch[0] = bucket.items + self.served
            self.served += count
        else:
            count = min(count, bucket.count - self.served)
            bucket.count -= count
            batch[0] = bucket.items + bucket.count
        return count

    cdef inline bint is_settled(self, Search* search) noexcept nogil:
        return search.workspace.bound == 0  # Otherwise its bucket may hold a better way.

    cdef inline double _number(self, double f) noexcept nogil:
        return (f - self.origin) * self.scale

    cdef inline int _ahead(self, double f) noexcept nogil:
        """Return how far the bucket for f is past the current one, or `RING` if beyond them all."""
        return <int>min(max(self._number(f) - self.first, 0.0), <double>RING)

    cdef int _add(self, Entry entry) except -1 nogil:
        cdef int ahead = self._ahead(entry.f.high)
        return self._append(ahead, entry.id) if ahead < RING else self.beyond.insert(entry)

    cdef inline int _append(self, int ahead, Id id) except -1 nogil:
        cdef size_t slot = (self.current + ahead) & (RING - 1)
        self.occupied[slot >> 6] |= bit_at(slot)
        return append(&self.ring[slot], id)

    cdef bint _advance(self) except -1 nogil:
        """Move on to the next bucket that holds anything, if there is one."""
        cdef size_t slot = self.current & (RING - 1)
        cdef int64_t number = self.current
        cdef uint64_t ahead
        self.occupied[slot >> 6] &= ~bit_at(slot)
        while number < self.current + RING:
            ahead = self.occupied[(number & (RING - 1)) >> 6] >> (number & 63)
            if ahead:
                self.current = number + lowest_bit(ahead)
                break
            number = (number | 63) + 1
        else:
            if not self.beyond.count:
                return False
            self.origin, self.current = self.beyond.entries[1].f.high, 0
        self.first = self.current
        while self.beyond.count and self._ahead(self.beyond.entries[1].f.high) < RING:
            self._add(self.beyond.remove())
        return True
