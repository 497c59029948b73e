# A list of cells, states or labels that grows without the GIL. All zeros is an empty one.

from libc.stdint cimport uint32_t
from libc.stdlib cimport qsort

from gridstar._core.support.common cimport Index, reserve


cdef struct Vector:
    uint32_t* items
    Index count, capacity


cdef inline uint32_t* room_for(Vector* vector, Index more) except NULL nogil:
    """Return the end of the list, past which so many more can be written."""
    reserve(&vector.items, &vector.capacity, vector.count + more, sizeof(uint32_t))
    return vector.items + vector.count


cdef inline int append(Vector* vector, uint32_t number) except -1 nogil:
    cdef Index count = vector.count
    reserve(&vector.items, &vector.capacity, count + 1, sizeof(uint32_t))
    vector.items[count], vector.count = number, count + 1
    return 0


cdef inline uint32_t pop(Vector* vector) noexcept nogil:
    vector.count -= 1
    return vector.items[vector.count]


cdef inline void sort(Vector* vector) noexcept nogil:
    if vector.count:
        qsort(vector.items, vector.count, sizeof(uint32_t), _compare)


cdef inline int _compare(const void* a, const void* b) noexcept nogil:
    cdef uint32_t first = (<const uint32_t*>a)[0], second = (<const uint32_t*>b)[0]
    return (first > second) - (first < second)
