# The open list, in two kinds. Neither removes a node that is pushed again: the loop skips it.

cdef enum:
    WIDEST_WAVE = 64
    RING_WORDS = 16
    RING = 64 * RING_WORDS

# Sums of the same costs in another order differ by about this share. That is no improvement.
cdef double ROUNDING = 1e-14


cdef struct Entry:
    double f
    float h  # Among equal f, the node nearest the goal goes first.
    Id id


cdef inline bint precedes(const Entry* a, const Entry* b) noexcept nogil:
    return (a.f < b.f) | ((a.f == b.f) & (a.h < b.h))


@cython.final
@cython.no_gc
cdef class Heap:
    """A binary heap: the exact order, whatever the costs."""

    cdef Entry* entries  # The root is entry 1.
    cdef Index count, capacity
    # A step towards the goal that keeps f comes next anyway, so it skips the heap.
    cdef Numbers ties
    cdef Entry last

    def __cinit__(self):
        self.ties = Numbers()

    def __dealloc__(self):
        free(self.entries)

    cdef inline void reset(self) noexcept nogil:
        self.count = self.ties.count = 0
        self.last.f = -INFINITY

    cdef inline int push(self, double f, double h, Id id) except -1 nogil:
        if (f <= self.last.f) & (<float>h < self.last.h):
            return self.ties.append(id)
        return self.insert(Entry(f, <float>h, id))

    cdef inline Index take(self, Id** ids, double bound) except -1 nogil:
        """Give the one node with the least f, unless that is past the bound."""
        if self.ties.count:
            self.last.id = self.ties.pop()
        elif self.count and self.entries[1].f <= bound:
            self.last = self.remove()
            self.last.f += fabs(self.last.f) * ROUNDING
        else:
            return 0
        ids[0] = &self.last.id
        return 1

    cdef int insert(self, Entry entry) except -1 nogil:
        if unlikely(self.count + 2 >= self.capacity):
            self.entries = <Entry*>doubled(self.entries, &self.capacity, sizeof(Entry))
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


cdef struct Bucket:
    Id* ids
    Index count, capacity


cdef int enlarge(Bucket* bucket) except -1 nogil:
    bucket.ids = <Id*>doubled(bucket.ids, &bucket.capacity, sizeof(Id))
    return 0


@cython.final
@cython.no_gc
cdef class Buckets:
    """A ring of lists, each for a narrow range of f: constant time, in nearly the exact order.

    The result is exact all the same. A node that was expanded too early is reopened when a cheaper
    way to it turns up, and the search ends only when no bucket can hold anything better.
    """

    cdef Bucket[RING] ring
    cdef uint64_t[RING_WORDS] occupied
    cdef double origin, scale  # Bucket `n` starts where `(f - origin) * scale` is `n`.
    cdef int64_t current
    # Taking the newest dives for the goal; taking the oldest reopens fewer nodes.
    cdef bint oldest_first
    cdef Index served  # From the front of the current bucket.
    cdef double horizon  # The first bucket past the ring.
    cdef Heap beyond

    def __cinit__(self):
        self.beyond = Heap()

    def __dealloc__(self):
        cdef Index slot
        for slot in range(RING):
            if self.ring[slot].ids != NULL:
                free(self.ring[slot].ids)

    cdef inline void reset(self, double origin, double scale, bint oldest_first) noexcept nogil:
        cdef Index word
        for word in range(RING_WORDS):
            while self.occupied[word]:
                self.ring[64 * word + lowest_bit(self.occupied[word])].count = 0
                self.occupied[word] &= self.occupied[word] - 1
        self.beyond.reset()
        self.served, self.oldest_first = 0, oldest_first
        self.origin, self.scale, self.current, self.horizon = origin, scale, 0, RING

    cdef inline int push(self, double f, double h, Id id) except -1 nogil:
        cdef double number = self._number(f)
        if unlikely(number >= self.horizon):
            return self._push_beyond(f, h, id)
        cdef size_t slot = max(<int64_t>number, self.current) & (RING - 1)
        cdef Bucket* bucket = &self.ring[slot]
        if unlikely(bucket.count == bucket.capacity):
            enlarge(bucket)
        bucket.ids[bucket.count] = id
        bucket.count += 1
        self.occupied[slot >> 6] |= bit_at(slot)
        return 0

    cdef int _push_beyond(self, double f, double h, Id id) except -1 nogil:
        return self.beyond.insert(Entry(f, <float>h, id))

    cdef inline Index take(self, Id** ids, Index most, double bound) except -1 nogil:
        """Give a wave from the first bucket, unless that starts past the bound."""
        cdef Bucket* bucket = &self.ring[self.current & (RING - 1)]
        if bucket.count == self.served:
            bucket.count = self.served = 0
            if not self._advance() or self._number(bound) < self.current:
                return 0
            bucket = &self.ring[self.current & (RING - 1)]
        if self.oldest_first:
            most = min(WIDEST_WAVE, bucket.count - self.served)
            ids[0] = bucket.ids + self.served
            self.served += most
        else:
            most = min(most, bucket.count - self.served)
            bucket.count -= most
            ids[0] = bucket.ids + bucket.count
        return most

    cdef inline double _number(self, double f) noexcept nogil:
        return (f - self.origin) * self.scale

    cdef bint _advance(self) except -1 nogil:
        """Move on to the next bucket that holds anything, if there is one."""
        cdef size_t slot = self.current & (RING - 1)
        cdef int64_t number = self.current
        cdef uint64_t ahead
        cdef Entry entry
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
            self.origin, self.current = self.beyond.entries[1].f, 0
        self.horizon = self.current + RING
        while self.beyond.count and self._number(self.beyond.entries[1].f) < self.horizon:
            entry = self.beyond.remove()
            self.push(entry.f, entry.h, entry.id)
        return True


cdef struct Pacer:
    int64_t bucket, began  # The current bucket, and the expansions before it.
    int64_t largest  # The expansions in any earlier one.
    double growth  # In width, for each expansion of a dive.


cdef inline Index wave_width(Pacer* pacer, Buckets queue, int64_t expansions) noexcept nogil:
    """Return how many nodes to expand together.

    Every bucket but the last must be emptied, which wide waves do quickest. In the last, one node
    at a time dives straight for the goal. A bucket far larger than those before is likely that one.
    """
    if queue.current != pacer.bucket:
        pacer.largest = max(pacer.largest, expansions - pacer.began)
        pacer.bucket, pacer.began = queue.current, expansions
    cdef int64_t dived = expansions - pacer.began - 3 * pacer.largest
    return WIDEST_WAVE if dived < 0 else <Index>min(1 + dived * pacer.growth, <double>WIDEST_WAVE)


ctypedef fused Queue:
    Heap
    Buckets
