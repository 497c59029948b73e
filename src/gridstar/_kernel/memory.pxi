# Arrays that start as zeros, and arrays that grow without the GIL.

cdef int out_of_memory() except -1 with gil:
    raise MemoryError


cdef object zeros(Index count, Index item_size, str format):
    """Return an array for a memoryview. The system backs only the pages that get written."""
    cdef CythonArray items = CythonArray((count,), item_size, format, allocate_buffer=False)
    items.data = <char*>calloc(count, item_size)
    if items.data == NULL:
        raise MemoryError
    items.callback_free_data = free
    return items


cdef void* doubled(void* items, Index* capacity, size_t item_size) except NULL nogil:
    """Return the items in a block of twice the capacity. On failure, nothing changes."""
    cdef Index wanted = max(2 * capacity[0], 64)
    items = realloc(items, wanted * item_size)
    if items == NULL:
        out_of_memory()
    capacity[0] = wanted
    return items


@cython.final
@cython.no_gc
cdef class Numbers:
    """A list of cells, states or labels."""

    cdef uint32_t* items
    cdef Index count, capacity

    def __dealloc__(self):
        free(self.items)

    cdef inline int append(self, uint32_t number) except -1 nogil:
        self.room_for(1)[0] = number
        self.count += 1
        return 0

    cdef inline uint32_t* room_for(self, Index more) except NULL nogil:
        """Return the end of the list, past which so many more can be written."""
        while unlikely(self.count + more > self.capacity):
            self.items = <uint32_t*>doubled(self.items, &self.capacity, sizeof(uint32_t))
        return self.items + self.count

    cdef inline uint32_t pop(self) noexcept nogil:
        self.count -= 1
        return self.items[self.count]

    cdef void sort(self) noexcept nogil:
        if self.count:
            qsort(self.items, self.count, sizeof(uint32_t), compare_numbers)


cdef int compare_numbers(const void* a, const void* b) noexcept nogil:
    cdef uint32_t first = (<const uint32_t*>a)[0], second = (<const uint32_t*>b)[0]
    return (first > second) - (first < second)


cdef inline object take_spare(list spares):
    """Remove and return an object that waits to be reused, or None. Any thread may call this."""
    with cython.critical_section(spares):
        return spares.pop() if spares else None
