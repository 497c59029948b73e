# A binary heap. All zeros is an empty one.

from libc.stdint cimport uint32_t

from gridstar._core.support.common cimport Index, reserve


cdef struct Entry:
    double f
    double tie  # Among entries of equal f, the least of these goes first.
    uint32_t id


cdef struct Heap:
    Entry* entries  # The root is entry 1.
    Index count, capacity


cdef inline bint precedes(const Entry* a, const Entry* b) noexcept nogil:
    return (a.f < b.f) | ((a.f == b.f) & (a.tie < b.tie))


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
