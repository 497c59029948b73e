# The nodes of A* over cells. They take memory only for the states that a search reaches.
#
# Paged nodes are numbered by state, so neighbours lie together. Hashed nodes are numbered as they
# turn up, which keeps the few that a jump search makes in the cache.

from libc.math cimport INFINITY
from libc.stdint cimport uint16_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridstar._core.support.common cimport Index, hash_bits, likely, reserve, unlikely
from gridstar._core.support.pages cimport (
    Chunks, Pages, claim_page, free_pages, init_pages, page_at,
)
from gridstar._core.support.vector cimport Vector, pop, room_for

# A state is a cell. With a `turn_cost` it is `cell << axis_bits | axis`, where the axis is the line
# along which the cell was entered. Turning back along it never pays, so that needs no state.
ctypedef uint32_t State
ctypedef uint32_t Id  # A node's number. Node 0 is never reached.

cdef enum:
    PAGE_BITS = 5
    PAGE_NODES = 1 << PAGE_BITS

    FIRST_SLOT_BITS = 10
    KEPT_SLOT_BITS = 12  # One large search should not scatter the small ones after it.
    CLEARING_DIVISOR = 128  # Of the slots. With more nodes, it is quicker to clear every slot.


cdef struct Node:
    double g  # Infinite until the node is reached.
    Id parent  # A source is its own.
    uint16_t direction  # Of the move that arrived.
    uint16_t closed


cdef struct Nodes:
    bint are_hashed
    Pages pages

    Node* items
    Index capacity
    Vector states  # By id.
    Vector slots  # A hash table of ids, at most a quarter full.
    int shift


cdef inline int clear_nodes(Nodes* nodes, bint hashed, Index states, Chunks* spare) except -1 nogil:
    """Forget the last search, and get ready for one over so many states."""
    cdef Index i
    nodes.are_hashed = hashed
    if hashed:
        return _empty_slots(nodes)
    if init_pages(&nodes.pages, states >> PAGE_BITS, PAGE_NODES * sizeof(Node), spare):
        for i in range(PAGE_NODES):
            (<Node*>nodes.pages.blank)[i].g = INFINITY
    return 0


cdef inline void free_nodes(Nodes* nodes) noexcept nogil:
    free_pages(&nodes.pages)
    free(nodes.items)
    free(nodes.states.items)
    free(nodes.slots.items)


cdef inline Id claim(Nodes* nodes, State state) except 0 nogil:
    """Return the number of a state's node, which may then be written to."""
    if nodes.are_hashed:
        return claim_hashed(nodes, state)
    claim_paged(nodes, state)
    return state


cdef inline Node* node_at(const Nodes* nodes, Id id) noexcept nogil:
    return nodes.items + id if nodes.are_hashed else paged_node(nodes, id)


cdef inline State state_of(const Nodes* nodes, Id id) noexcept nogil:
    return nodes.states.items[id] if nodes.are_hashed else id


cdef inline Node* paged_node(const Nodes* nodes, State state) noexcept nogil:
    return <Node*>page_at(&nodes.pages, state >> PAGE_BITS) + (state & PAGE_NODES - 1)


cdef inline Node* claim_paged(Nodes* nodes, State state) except NULL nogil:
    return <Node*>claim_page(&nodes.pages, state >> PAGE_BITS) + (state & PAGE_NODES - 1)


cdef inline Id claim_hashed(Nodes* nodes, State state) except 0 nogil:
    cdef Id* slot = _slot(nodes, state)
    cdef Id id = slot[0]
    if not id:
        id = slot[0] = nodes.states.count
        nodes.states.items[id], nodes.items[id] = state, Node(INFINITY, 0, 0, False)
        nodes.states.count += 1
        if unlikely(4 * id >= nodes.slots.count):
            _rehash(nodes, 34 - nodes.shift)
    return id


cdef inline Id* _slot(const Nodes* nodes, State state) noexcept nogil:
    cdef Id* slots = nodes.slots.items
    cdef Index slot = hash_bits(state, nodes.shift)
    while slots[slot] and nodes.states.items[slots[slot]] != state:
        slot = (slot + 1) & (nodes.slots.count - 1)
    return slots + slot


cdef inline int _empty_slots(Nodes* nodes) except -1 nogil:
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


cdef inline int _rehash(Nodes* nodes, int bits) except -1 nogil:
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
