# Nodes that take memory only for the states that a search reaches, in one of two ways.
#
# Paged nodes are numbered by state. They come a page at a time and never move, so no step of a
# sliced search waits for a table to grow. Hashed nodes are numbered as they turn up, which keeps
# the few that a jump search makes in the cache.

from libc.stdint cimport UINT32_MAX, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridstar._core.support.common cimport Index, hash_bits, likely, reserve, unlikely, zeros
from gridstar._core.support.vector cimport Vector, append, pop, room_for
from gridstar._core.workspace.plan cimport HASHED, PAGED, NodesKind
from gridstar._core.workspace.problem cimport State

ctypedef uint32_t Id  # A node's number. Node 0 is never reached.

cdef enum:
    # A node's mark is its search's generation plus these. A lower mark is an earlier search's, so
    # nodes need no clearing.
    DIRECTION = 15  # That of the move that arrived.
    CLOSED = 16
    GENERATION_STEP = 32

    PAGE_BITS = 5
    PAGE_NODES = 1 << PAGE_BITS
    TABLE_BITS = 9  # A page is found through two levels of tables.
    FIRST_SLOT_BITS = 10
    KEPT_SLOT_BITS = 12  # One large search should not scatter the small ones after it.
    CLEARING_DIVISOR = 128  # Of the slots. With more nodes, it is quicker to clear every slot.


cdef struct Node:
    double g
    Id parent  # A source is its own.
    uint32_t mark


cdef struct SparseNodes:
    NodesKind kind
    uint32_t generation
    Node* items  # If hashed.
    Index capacity  # In nodes or, if paged, in tables.

    Vector states  # If hashed: by id.
    Vector slots  # If hashed: a table of ids, at most a quarter full.
    int shift

    Node*** tables  # If paged.
    Vector pages  # If paged: the number of each that exists.
    bint precise  # If paged: whether each page has a second half, for the low parts of g.


cdef inline void free_sparse_nodes(SparseNodes* nodes) noexcept nogil:
    """Leave a store empty, and fit to use again."""
    cdef Index i
    if nodes.tables != NULL:
        _free_pages(nodes)
        for i in range(nodes.capacity):
            free(nodes.tables[i])
    free(nodes.tables)
    free(nodes.pages.items)
    free(nodes.items)
    free(nodes.states.items)
    free(nodes.slots.items)
    memset(nodes, 0, sizeof(SparseNodes))


cdef inline int reset_sparse_nodes(
    SparseNodes* nodes, NodesKind kind, Index states, bint precise
) except -1 nogil:
    """Forget the last search, and get ready for one over so many states."""
    cdef Index needed = (states >> PAGE_BITS + TABLE_BITS) + 1
    cdef bint too_small = kind != HASHED and nodes.capacity < needed
    if unlikely(too_small or nodes.generation >= UINT32_MAX - 2 * GENERATION_STEP):
        free_sparse_nodes(nodes)
    nodes.kind, nodes.precise = kind, precise
    nodes.generation += GENERATION_STEP
    if kind == HASHED:
        return _empty_slots(nodes)
    if nodes.capacity:
        _free_pages(nodes)
    else:
        nodes.tables, nodes.capacity = <Node***>zeros(needed, sizeof(Node**)), needed
    return 0


cdef inline uint32_t age(SparseNodes* nodes, uint32_t searches) noexcept nogil:
    """Count so many searches as made, and return how many have been since the nodes were new."""
    nodes.generation += searches * GENERATION_STEP
    return nodes.generation // GENERATION_STEP


cdef inline Id claim(SparseNodes* nodes, State state) except 0 nogil:
    """Return the number of a state's node, which is made if need be."""
    if nodes.kind == HASHED:
        return claim_hashed(nodes, state)
    if unlikely(_page(nodes, state) == NULL):
        _add_page(nodes, state)
    return state


cdef inline Node* node_at(const SparseNodes* nodes, Id id) noexcept nogil:
    """Return a node that was claimed."""
    return nodes.items + id if nodes.kind == HASHED else paged_node(nodes, id)


cdef inline Node* paged_node(const SparseNodes* nodes, Id id) noexcept nogil:
    return _page_slot(nodes, id)[0] + (id & PAGE_NODES - 1)


cdef inline double* low_part(Node* node) noexcept nogil:
    """Return what rounding left out of g, in a precise store."""
    return &node[PAGE_NODES].g


cdef inline State state_of(const SparseNodes* nodes, Id id) noexcept nogil:
    return nodes.states.items[id] if nodes.kind == HASHED else id


cdef inline Node* reached_node(const SparseNodes* nodes, Id id) noexcept nogil:
    """Return a node, or NULL if this search has not set it."""
    cdef Node* node
    if nodes.kind == PAGED and _page(nodes, id) == NULL:
        return NULL
    node = node_at(nodes, id)
    return node if node.mark >= nodes.generation else NULL


cdef inline bint is_closed(const SparseNodes* nodes, State state) noexcept nogil:
    cdef Node* node = reached_node(nodes, state)
    return node != NULL and node.mark & CLOSED != 0


cdef inline Node** _page_slot(const SparseNodes* nodes, State state) noexcept nogil:
    return nodes.tables[state >> PAGE_BITS + TABLE_BITS] + (
        state >> PAGE_BITS & (1 << TABLE_BITS) - 1
    )


cdef inline Node* _page(const SparseNodes* nodes, State state) noexcept nogil:
    if nodes.tables[state >> PAGE_BITS + TABLE_BITS] == NULL:
        return NULL
    return _page_slot(nodes, state)[0]


cdef inline int _add_page(SparseNodes* nodes, State state) except -1 nogil:
    cdef Node*** table = nodes.tables + (state >> PAGE_BITS + TABLE_BITS)
    if table[0] == NULL:
        table[0] = <Node**>zeros(1 << TABLE_BITS, sizeof(Node*))
    append(&nodes.pages, state >> PAGE_BITS)
    _page_slot(nodes, state)[0] = <Node*>zeros(PAGE_NODES << nodes.precise, sizeof(Node))
    return 0


cdef inline void _free_pages(SparseNodes* nodes) noexcept nogil:
    cdef Node** slot
    while nodes.pages.count:
        slot = _page_slot(nodes, pop(&nodes.pages) << PAGE_BITS)
        free(slot[0])
        slot[0] = NULL


cdef inline Id claim_hashed(SparseNodes* nodes, State state) except 0 nogil:
    cdef Id* slot = _slot(nodes, state)
    cdef Id id = slot[0]
    if not id:
        id = slot[0] = nodes.states.count
        nodes.states.items[id], nodes.items[id].mark = state, 0
        nodes.states.count += 1
        if unlikely(4 * id >= nodes.slots.count):
            _rehash(nodes, 34 - nodes.shift)
    return id


cdef inline Id* _slot(const SparseNodes* nodes, State state) noexcept nogil:
    cdef Id* slots = nodes.slots.items
    cdef Index slot = hash_bits(state, nodes.shift)
    while slots[slot] and nodes.states.items[slots[slot]] != state:
        slot = (slot + 1) & (nodes.slots.count - 1)
    return slots + slot


cdef inline int _empty_slots(SparseNodes* nodes) except -1 nogil:
    cdef Index slot
    if not likely(0 < nodes.slots.count <= 1 << KEPT_SLOT_BITS):
        nodes.states.count = 1
        return _rehash(nodes, KEPT_SLOT_BITS if nodes.slots.count else FIRST_SLOT_BITS)
    if nodes.states.count > nodes.slots.count // CLEARING_DIVISOR:
        memset(nodes.slots.items, 0, nodes.slots.count * sizeof(Id))
        nodes.states.count = 1
    while nodes.states.count > 1:
        slot = hash_bits(pop(&nodes.states), nodes.shift)
        while nodes.slots.items[slot]:
            nodes.slots.items[slot] = 0
            slot = (slot + 1) & (nodes.slots.count - 1)
    return 0


cdef inline int _rehash(SparseNodes* nodes, int bits) except -1 nogil:
    """Size the table, and make room for all the nodes that it may hold."""
    cdef Index id, count = <Index>1 << bits
    reserve(&nodes.items, &nodes.capacity, count // 4 + 1, sizeof(Node))
    room_for(&nodes.states, count // 4 + 1 - nodes.states.count)
    room_for(&nodes.slots, count - nodes.slots.count)
    memset(nodes.slots.items, 0, count * sizeof(Id))
    nodes.slots.count, nodes.shift = count, 32 - bits
    for id in range(1, nodes.states.count):
        _slot(nodes, nodes.states.items[id])[0] = id
    return 0
