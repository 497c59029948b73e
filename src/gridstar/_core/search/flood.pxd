from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free

from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, bit_at
from gridstar._core.support.vector cimport Vector, pop


cdef struct Word:
    uint64_t reached
    uint64_t waiting  # The reached cells whose moves have not been taken yet.


cdef struct Flood:
    Word* words
    Vector queue  # Each word that has had waiting cells. It is empty until the flood starts.
    Index done  # How many of those were expanded.
    int64_t work


cdef inline void free_flood(Flood* flood) noexcept nogil:
    free(flood.words)
    free(flood.queue.items)


cdef inline void clear_flood(Flood* flood) noexcept nogil:
    while flood.queue.count:
        flood.words[pop(&flood.queue)] = Word(0, 0)
    flood.done = flood.work = 0


cdef inline bint is_finished(const Flood* flood) noexcept nogil:
    return 0 < flood.done == flood.queue.count


cdef inline bint is_flooded(const Flood* flood, Index cell) noexcept nogil:
    return flood.queue.count and flood.words[cell >> 6].reached & bit_at(cell) != 0


cdef int advance_flood(Flood* flood, const MapView* view, int64_t stop) except -1 nogil
