# A hash table that holds any number of (target, cost) items for each cell.

from libc.stdint cimport uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridstar._core.support.common cimport Index, hash_bits, highest_bit, reserve


cdef struct Item:
    uint32_t cell, target
    uint32_t next  # The next item in the same slot. Item 0 is unused, so that 0 ends a chain.
    double cost


cdef struct HashTable:
    uint32_t* slots
    Item* items
    Index count, slot_capacity, item_capacity
    int shift


cdef inline int clear_table(HashTable* table, Index expected) except -1 nogil:
    """Empty a table, and size it for about so many items."""
    # Nearly every look-up misses, and empty slots make a miss predictable.
    cdef int bits = highest_bit(2 * expected + 128) + 1
    reserve(&table.slots, &table.slot_capacity, <Index>1 << bits, sizeof(uint32_t))
    memset(table.slots, 0, sizeof(uint32_t) << bits)
    table.shift, table.count = 32 - bits, 0
    return 0


cdef inline void free_table(HashTable* table) noexcept nogil:
    free(table.slots)
    free(table.items)


cdef inline int add_item(HashTable* table, Index cell, Index target, double cost) except -1 nogil:
    cdef uint32_t* slot = &table.slots[hash_bits(cell, table.shift)]
    reserve(&table.items, &table.item_capacity, table.count + 2, sizeof(Item))
    table.count += 1
    table.items[table.count] = Item(cell, target, slot[0], cost)
    slot[0] = table.count
    return 0


cdef inline void remove_items(HashTable* table, Index cell) noexcept nogil:
    """They stay in `items` with cell 0, where no look-up finds them, until `clear_table`."""
    cdef uint32_t* link = &table.slots[hash_bits(cell, table.shift)]
    cdef Item* item
    while link[0]:
        item = &table.items[link[0]]
        if item.cell == cell:
            link[0], item.cell = item.next, 0
        else:
            link = &item.next


cdef inline const Item* first_item(const HashTable* table, Index cell) noexcept nogil:
    """Return the item that was added last for a cell, or NULL."""
    return _match(table, table.slots[hash_bits(cell, table.shift)], cell)


cdef inline bint contains(const HashTable* table, Index cell) noexcept nogil:
    """Return whether a table, which may be NULL, has an item for a cell."""
    return table != NULL and first_item(table, cell) != NULL


cdef inline const Item* next_item(const HashTable* table, const Item* item) noexcept nogil:
    return _match(table, item.next, item.cell)


cdef inline const Item* _match(const HashTable* table, uint32_t at, uint32_t cell) noexcept nogil:
    while at:
        if table.items[at].cell == cell:
            return &table.items[at]
        at = table.items[at].next
    return NULL
