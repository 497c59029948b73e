# A hash table that a search can read without the GIL: for portals, and for extra costs.

cdef struct Item:
    uint32_t cell, target
    uint32_t next  # The next item in the same slot. Item 0 is unused, so that 0 ends a chain.
    double cost


@cython.final
@cython.no_gc
cdef class Table:
    """Holds any number of (target, cost) items for each cell."""

    cdef uint32_t* slots
    cdef Item* items
    cdef uint32_t count
    cdef int shift

    def __cinit__(self, Index capacity):
        # Nearly every look-up misses, and empty slots make a miss predictable.
        cdef int bits = highest_bit(4 * capacity + 256) + 1
        self.shift = 32 - bits
        self.slots = <uint32_t*>calloc(<size_t>1 << bits, sizeof(uint32_t))
        self.items = <Item*>calloc(capacity + 1, sizeof(Item))
        if self.slots == NULL or self.items == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.slots)
        free(self.items)

    cdef void add(self, uint32_t cell, uint32_t target, double cost) noexcept:
        cdef uint32_t* slot = &self.slots[scatter(cell, self.shift)]
        self.count += 1
        self.items[self.count] = Item(cell, target, slot[0], cost)
        slot[0] = self.count

    cdef inline const Item* first(self, uint32_t cell) noexcept nogil:
        return self._match(self.slots[scatter(cell, self.shift)], cell)

    cdef inline const Item* after(self, const Item* item) noexcept nogil:
        return self._match(item.next, item.cell)

    cdef inline const Item* _match(self, uint32_t index, uint32_t cell) noexcept nogil:
        while index:
            if self.items[index].cell == cell:
                return &self.items[index]
            index = self.items[index].next
        return NULL


cdef Table table_of_costs(dict costs):
    cdef Table table = Table(len(costs))
    for cell, cost in costs.items():
        table.add(cell, 0, cost)
    return table


cdef Table table_of_portals(list moves, bint backward):
    cdef Table table = Table(len(moves))
    for near, far, cost in moves:
        table.add(far if backward else near, near if backward else far, cost)
    return table
