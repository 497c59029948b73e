# What a search knows about each state.
#
# A state is a cell. With a `turn_cost` it is `cell << axis_bits | axis`, where the axis is the line
# along which the cell was entered; turning back along it never pays, so that needs no state.

ctypedef uint32_t State

cdef enum:
    # A node's mark is its search's stamp plus these. A lower mark is an earlier search's, so
    # nodes are never cleared.
    DIRECTION = 15  # That of the move that arrived.
    NEAR_GOAL = 16
    CLOSED = 32
    STAMP_STEP = 64


cdef struct Node:
    double g
    State parent  # A seed is its own.
    uint32_t mark


cdef inline uint32_t scatter(uint32_t number, int shift) noexcept nogil:
    return <uint32_t>(number * 2654435769U) >> shift


@cython.final
@cython.no_gc
cdef class Nodes:
    """Either dense, with a node for every state, or a hash table that grows with one search."""

    cdef Node[::1] items
    cdef State[::1] keys
    cdef bint sparse
    cdef int shift
    cdef Index count
    cdef uint32_t stamp

    def __cinit__(self, bint sparse):
        self.sparse = sparse

    cdef int allocate(self, Index states) except -1:
        """Make room for a search; a sparse one starts afresh."""
        if self.sparse:
            self._make_table(8)
            self.count = 0
        elif not self.count or self.items.shape[0] < states:
            self.items = zeros(states, sizeof(Node), "dII")
            self.count = states
        return 0

    cdef inline void begin(self) noexcept nogil:
        """Forget the last search."""
        if unlikely(self.stamp >= UINT32_MAX - 2 * STAMP_STEP):
            memset(&self.items[0], 0, self.items.shape[0] * sizeof(Node))
            self.stamp = 0
        self.stamp += STAMP_STEP

    cdef inline bint is_reached(self, const Node* node) noexcept nogil:
        return node.mark >= self.stamp

    cdef inline bint is_closed(self, const Node* node) noexcept nogil:
        return node.mark >= self.stamp + CLOSED

    cdef inline Node* find(self, State state) noexcept nogil:
        """Return a state's node, or one that is not reached."""
        return &self.items[self._slot(state) if self.sparse else state]

    cdef inline Node* claim(self, State state) except NULL nogil:
        """Return a state's own node. It may move at the next claim."""
        if not self.sparse:
            return &self.items[state]
        if unlikely(2 * self.count > self.keys.shape[0]):
            self._grow()
        cdef Index slot = self._slot(state)
        self.count += not self.keys[slot]
        self.keys[slot] = state
        return &self.items[slot]

    cdef inline Index _slot(self, State state) noexcept nogil:
        cdef Index slot = scatter(state, self.shift)
        while self.keys[slot] != state and self.keys[slot]:
            slot = (slot + 1) & (self.keys.shape[0] - 1)
        return slot

    cdef int _make_table(self, int bits) except -1:
        cdef Node[::1] items = zeros(<Index>1 << bits, sizeof(Node), "dII")
        self.keys = zeros(<Index>1 << bits, sizeof(State), "I")
        self.items, self.shift = items, 32 - bits
        return 0

    cdef int _grow(self) except -1 with gil:
        cdef Node[::1] items = self.items
        cdef State[::1] keys = self.keys
        cdef Index old, slot
        self._make_table(33 - self.shift)
        for old in range(keys.shape[0]):
            if keys[old]:
                slot = self._slot(keys[old])
                self.keys[slot], self.items[slot] = keys[old], items[old]
        return 0
