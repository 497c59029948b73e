# A binary heap. All zeros is an empty one.

from libc.stdint cimport uint32_t

from gridstar._core.support.common cimport Index, reserve


cdef struct Entry:
    double f
    double tie  # An amount on top of f that is too small to change it. It orders equal keys.
    uint32_t id


cdef struct Heap:
    Entry* entries  # The root is entry 1.
    Index count, capacity


cdef inline double as_tie(double h) noexcept nogil:
    """Return a `tie` by which, of entries with equal f, the one nearest the goal goes first."""
    return h * 1e-18  # Less than the last digit of any f that h is a part of.


cdef inline bint precedes(const Entry* a, const Entry* b) noexcept nogil:
    return a.f - b.f < b.tie - a.tie


cdef inline int push_entry(Heap* heap, Entry entry) except -1 nogil:
    reserve(&heap.entries, &heap.capacity, heap.count + 3, sizeof(Entry))
    heap.count += 1
    _sift_up(heap.entries, heap.count, entry)
    return 0


cdef inline Entry pop_entry(Heap* heap) noexcept nogil:
    cdef Entry* entries = heap.entries
    cdef Entry top = entries[1]
    cdef Index hole = 1, child = 2, count = heap.count
    # Sinking the hole to a leaf is predictable, and the last entry belongs near there.
    while child < count:
        child += precedes(&entries[child + 1], &entries[child])
        entries[hole] = entries[child]
        hole, child = child, 2 * child
    heap.count -= 1
    if hole != count:
        _sift_up(entries, hole, entries[count])
    return top


cdef inline void _sift_up(Entry* entries, Index hole, Entry entry) noexcept nogil:
    while hole > 1 and precedes(&entry, &entries[hole >> 1]):
        entries[hole] = entries[hole >> 1]
        hole >>= 1
    entries[hole] = entry
