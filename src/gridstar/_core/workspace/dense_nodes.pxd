# Nodes in arrays that are indexed by cell, with as few bytes as they can have.
#
# A search that covers the ground spends its time waiting for memory, so bytes are speed. Each node
# is a key, which is higher for a lower cost. A key of 0 is a node that was not reached, so memory
# that the system has not backed yet needs no setting up.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from gridstar._core.support.common cimport Index, unlikely, zeros
from gridstar._core.support.hash_table cimport HashTable, free_table

cdef extern from * nogil:
    const int64_t INFINITY_BITS "0x7FF0000000000000LL"
    # An integer key is `(MAX_INTEGER_F - f) << 3 | 7 - direction`, with f in units.
    const int64_t MAX_INTEGER_F "0x1FFFFFFFLL"

cdef enum:
    # A mark is the direction of the move that arrived, and one of these.
    MARK_DIRECTION = 15
    MARK_OPEN = 16
    MARK_CLOSED = 32


cdef struct DenseNodes:
    uint64_t* keys  # Of any costs. With a turn cost, a cell has one for leaving along each axis.
    uint8_t* marks
    HashTable portal_parents  # Where the nodes that were reached by portal came from.
    uint32_t* integer_keys  # Of whole-number costs, which need no mark.
    double unit  # The cost of 1 in an integer key.
    Index key_count


cdef inline uint64_t key_of_positive(double g) noexcept nogil:
    """The bits of doubles that are not negative are in the same order as their values."""
    cdef int64_t bits
    memcpy(&bits, &g, 8)
    return INFINITY_BITS - bits


cdef inline uint64_t key_of(double g) noexcept nogil:
    cdef int64_t bits
    memcpy(&bits, &g, 8)
    return <uint64_t>INFINITY_BITS - <uint64_t>_flip_negative(bits)


cdef inline double positive_g_of(uint64_t key) noexcept nogil:
    cdef double g
    key = INFINITY_BITS - key
    memcpy(&g, &key, 8)
    return g


cdef inline double g_of_key(uint64_t key) noexcept nogil:
    cdef int64_t bits = _flip_negative(<int64_t>(<uint64_t>INFINITY_BITS - key))
    cdef double g
    memcpy(&g, &bits, 8)
    return g


cdef inline int64_t _flip_negative(int64_t bits) noexcept nogil:
    return bits ^ <int64_t>(<uint64_t>(bits >> 63) >> 1)


cdef inline uint64_t best_key(const DenseNodes* nodes, Index cell, int axis_bits) noexcept nogil:
    cdef const uint64_t* keys = nodes.keys + (cell << axis_bits)
    cdef uint64_t best = max(keys[0], keys[axis_bits != 0])
    return max(best, max(keys[2], keys[3])) if axis_bits == 2 else best


cdef inline uint32_t integer_key_of(const DenseNodes* nodes, double f) noexcept nogil:
    return (MAX_INTEGER_F - <int64_t>(f / nodes.unit + 0.5)) << 3


cdef inline int64_t integer_f_of(uint32_t key) noexcept nogil:
    return MAX_INTEGER_F - (key >> 3)


cdef inline double integer_node_f(const DenseNodes* nodes, Index cell) noexcept nogil:
    """Return a node's f, which is its g at the goal or if there is no goal."""
    cdef uint32_t key = nodes.integer_keys[cell]
    return integer_f_of(key) * nodes.unit if key else INFINITY


cdef inline int reserve_keys(DenseNodes* nodes, Index cells, int axis_bits) except -1 nogil:
    if unlikely(nodes.key_count < cells << axis_bits):
        free(nodes.keys)
        nodes.keys, nodes.key_count = NULL, 0
        if nodes.marks == NULL:
            nodes.marks = <uint8_t*>zeros(cells, 1)
        nodes.keys = <uint64_t*>zeros(cells << axis_bits, sizeof(uint64_t))
        nodes.key_count = cells << axis_bits
    return 0


cdef inline int reserve_integer_keys(DenseNodes* nodes, Index cells) except -1 nogil:
    if unlikely(nodes.integer_keys == NULL):
        nodes.integer_keys = <uint32_t*>zeros(cells, sizeof(uint32_t))
    return 0


cdef inline bint holds_memory(const DenseNodes* nodes) noexcept nogil:
    return nodes.marks != NULL or nodes.integer_keys != NULL


cdef inline void free_dense_nodes(DenseNodes* nodes) noexcept nogil:
    """Leave the nodes empty, and fit to use again."""
    free(nodes.keys)
    free(nodes.marks)
    free(nodes.integer_keys)
    free_table(&nodes.portal_parents)
    memset(nodes, 0, sizeof(DenseNodes))
