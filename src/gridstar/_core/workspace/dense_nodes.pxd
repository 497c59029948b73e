# Nodes in arrays that are indexed by cell, with as few bytes as they can have.
#
# For any costs, a node is its g and a mark. The costs are filled with infinity a page at a time as
# the search gets there, so a local search pays nothing for the rest of the map.
#
# For whole-number costs, a node is one key, which is higher for a lower cost. A key of 0 is a node
# that was not reached, so those need no filling.

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridstar._core.support.common cimport Index, unlikely, zeros
from gridstar._core.support.hash_table cimport HashTable, free_table

cdef extern from * nogil:
    # An integer key is `(MAX_INTEGER_F - f) << 3 | 7 - direction`, with f in units.
    const int64_t MAX_INTEGER_F "0x1FFFFFFFLL"

cdef enum:
    # A mark is the direction of the move that arrived, and one of these.
    MARK_DIRECTION = 15
    MARK_OPEN = 16
    MARK_CLOSED = 32

    FILL_BITS = 9  # A page of costs is 4 kB, like the system's.
    FILLED = 1
    SURROUNDED = 2  # The pages of the neighbours are filled too. It is shifted by the axis bits.


cdef struct DenseNodes:
    double* g  # With a turn cost, a cell has one for leaving along each axis.
    uint8_t* pages  # The state of each.
    Index page_count
    uint8_t* marks
    HashTable portal_parents  # Where the nodes that were reached by portal came from.

    uint32_t* integer_keys
    double unit  # The cost of 1 in an integer key.


cdef inline bint is_filled(const DenseNodes* nodes, Index node) noexcept nogil:
    return nodes.pages[node >> FILL_BITS] != 0


cdef inline void fill_round(
    DenseNodes* nodes, Index cell, Index stride, int axis_bits
) noexcept nogil:
    """Make the costs of a cell and its neighbours fit to use."""
    cdef Index page = cell << axis_bits >> FILL_BITS
    if unlikely(not nodes.pages[page] & SURROUNDED << axis_bits):
        _surround(nodes, page, stride << axis_bits)
        nodes.pages[page] |= SURROUNDED << axis_bits


cdef inline void _surround(DenseNodes* nodes, Index middle, Index stride) noexcept nogil:
    cdef Index row, beside, page, i
    cdef double* g
    for row in range(-1, 2):
        beside = ((middle << FILL_BITS) + row * stride) >> FILL_BITS
        for page in range(max(beside - 1, 0), min(beside + 2 + (row != 0), nodes.page_count)):
            if not nodes.pages[page]:
                nodes.pages[page], g = FILLED, nodes.g + (page << FILL_BITS)
                for i in range(1 << FILL_BITS):
                    g[i] = INFINITY


cdef inline double g_over_axes(const DenseNodes* nodes, Index cell, int axis_bits) noexcept nogil:
    """Return the least over the axes. The cell's page must be filled."""
    cdef const double* g = nodes.g + (cell << axis_bits)
    cdef double least = min(g[0], g[axis_bits != 0])
    return min(least, min(g[2], g[3])) if axis_bits == 2 else least


cdef inline uint32_t integer_key_of(const DenseNodes* nodes, double f) noexcept nogil:
    return (MAX_INTEGER_F - <int64_t>(f / nodes.unit + 0.5)) << 3


cdef inline int64_t integer_f_of(uint32_t key) noexcept nogil:
    return MAX_INTEGER_F - (key >> 3)


cdef inline double integer_node_f(const DenseNodes* nodes, Index cell) noexcept nogil:
    """Return a node's f, which is its g at the goal or if there is no goal."""
    cdef uint32_t key = nodes.integer_keys[cell]
    return integer_f_of(key) * nodes.unit if key else INFINITY


cdef inline int reserve_costs(DenseNodes* nodes, Index cells, int axis_bits) except -1 nogil:
    cdef Index page_count = (cells << axis_bits >> FILL_BITS) + 1
    if unlikely(nodes.page_count < page_count):
        free(nodes.g)
        free(nodes.pages)
        nodes.g, nodes.pages, nodes.page_count = NULL, NULL, 0
        if nodes.marks == NULL:
            nodes.marks = <uint8_t*>zeros(cells, 1)
        nodes.pages = <uint8_t*>zeros(page_count, 1)
        nodes.g = <double*>zeros(page_count << FILL_BITS, sizeof(double))
        nodes.page_count = page_count
    return 0


cdef inline int reserve_integer_keys(DenseNodes* nodes, Index cells) except -1 nogil:
    if unlikely(nodes.integer_keys == NULL):
        nodes.integer_keys = <uint32_t*>zeros(cells, sizeof(uint32_t))
    return 0


cdef inline bint holds_memory(const DenseNodes* nodes) noexcept nogil:
    return nodes.marks != NULL or nodes.integer_keys != NULL


cdef inline void free_dense_nodes(DenseNodes* nodes) noexcept nogil:
    """Leave the nodes empty, and fit to use again."""
    free(nodes.g)
    free(nodes.pages)
    free(nodes.marks)
    free(nodes.integer_keys)
    free_table(&nodes.portal_parents)
    memset(nodes, 0, sizeof(DenseNodes))
