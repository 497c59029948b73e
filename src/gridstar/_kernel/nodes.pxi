# What a search knows about each state.
#
# A state is a cell. With a `turn_cost` it is `cell << axis_bits | axis`, where the axis is the line
# along which the cell was entered; turning back along it never pays, so that needs no state.

ctypedef uint32_t State
ctypedef uint32_t Id  # A node's number. Node 0 is never reached.

cdef enum:
    # A node's mark is its search's stamp plus these. A lower mark is an earlier search's, so nodes
    # are never cleared.
    DIRECTION = 15  # That of the jump that arrived.
    CLOSED = 16
    STAMP_STEP = 32

    KEPT_SLOT_BITS = 12  # One large search should not scatter the small ones after it.


cdef struct Node:
    double g
    Id parent  # A seed is its own.
    uint32_t mark


cdef double[2] FLOORS = [-INFINITY, INFINITY]


cdef inline double current_g(const Node* node, uint32_t stamp) noexcept nogil:
    """Return a node's g, or infinity if an earlier search wrote it, with no branch."""
    return max(node.g, FLOORS[node.mark < stamp])


cdef inline uint32_t scatter(uint32_t number, int shift) noexcept nogil:
    return <uint32_t>(number * 2654435769U) >> shift


@cython.final
@cython.no_gc
cdef class Nodes:
    """The nodes of one search at a time.

    Dense nodes are numbered by state, which suits a search that covers the ground. Sparse ones are
    numbered as they turn up, so a search that is small, or that jumps, stays in a little memory.
    """

    cdef Node[::1] items
    cdef uint32_t stamp
    cdef bint sparse
    cdef Numbers states  # By id.
    cdef Numbers slots  # A hash table of ids, at most a quarter full.
    cdef int shift

    def __cinit__(self, Index dense_count):
        self.sparse = not dense_count
        self.items = zeros(dense_count or 256, sizeof(Node), "dII")
        self.states, self.slots = Numbers(), Numbers()
        self.states.append(0)
        if self.sparse:
            self._rehash(10)

    cdef inline int begin(self) except -1 nogil:
        """Forget the last search."""
        if unlikely(self.stamp >= UINT32_MAX - 2 * STAMP_STEP):
            memset(&self.items[0], 0, self.items.shape[0] * sizeof(Node))
            self.stamp = 0
        self.stamp += STAMP_STEP
        cdef Index slot
        if self.slots.count > 1 << KEPT_SLOT_BITS:
            self.states.count = 1
            self._rehash(KEPT_SLOT_BITS)
        while self.states.count > 1:
            slot = scatter(self.states.pop(), self.shift)
            while self.slots.items[slot]:
                self.slots.items[slot] = 0
                slot = (slot + 1) & (self.slots.count - 1)
        return 0

    cdef inline bint is_reached(self, Id id) noexcept nogil:
        return (self.items[id].mark >= self.stamp) & (self.items[id].g < INFINITY)

    cdef inline bint is_closed(self, Id id) noexcept nogil:
        return self.items[id].mark >= self.stamp + CLOSED

    cdef inline Id parent(self, Id id) noexcept nogil:
        return self.items[id].parent

    cdef inline State state(self, Id id) noexcept nogil:
        return self.states.items[id] if self.sparse else id

    cdef inline Id find(self, State state) noexcept nogil:
        """Return a state's node, or one that is not reached."""
        return self._slot(state)[0] if self.sparse else state

    cdef inline double cost(self, State state) noexcept nogil:
        return current_g(&self.items[self.find(state)], self.stamp)

    cdef inline Id claim(self, State state) except 0 nogil:
        """Return a state's own node."""
        return self.claim_sparse(state) if self.sparse else state

    cdef inline Id claim_sparse(self, State state) except 0 nogil:
        cdef Id* slot = self._slot(state)
        cdef Id id = slot[0]
        if not id:
            id = self.states.count
            if unlikely(id == self.items.shape[0]):
                self._grow()
            self.states.append(state)
            slot[0] = id
            if unlikely(4 * id > self.slots.count):
                self._rehash(34 - self.shift)
        return id

    cdef inline Id* _slot(self, State state) noexcept nogil:
        cdef Id* slots = self.slots.items
        cdef Index slot = scatter(state, self.shift)
        while slots[slot] and self.states.items[slots[slot]] != state:
            slot = (slot + 1) & (self.slots.count - 1)
        return slots + slot

    cdef int _rehash(self, int bits) except -1 nogil:
        cdef Index id, count = <Index>1 << bits
        self.slots.room_for(count - self.slots.count)
        memset(self.slots.items, 0, count * sizeof(Id))
        self.slots.count, self.shift = count, 32 - bits
        for id in range(1, self.states.count):
            self._slot(self.states.items[id])[0] = id
        return 0

    cdef int _grow(self) except -1 with gil:
        cdef Node[::1] items = zeros(4 * self.items.shape[0], sizeof(Node), "dII")
        memcpy(&items[0], &self.items[0], self.items.shape[0] * sizeof(Node))
        self.items = items
        return 0
