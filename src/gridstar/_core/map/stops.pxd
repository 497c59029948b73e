# Marks the stops: the cells near something irregular, where short cuts give way to single moves.
#
# A cell is a stop if it is an end of a portal, or if a cell of its 3 x 3 block has a fence or, on
# a map that has a usual cost, another cost than that. The option `stop_at` makes dead ends, which
# are one more cause of stops.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from gridstar._core.map.bitmap cimport Bitmap, load_block, store_block
from gridstar._core.map.geometry cimport Area, Lattice, widened
from gridstar._core.support.common cimport Index, load_word


cdef struct Irregularities:
    const uint8_t* walls
    const double* costs  # NULL if costs make no stops.
    double usual_cost
    const uint16_t* barred  # NULL without fences.


cdef struct Stops:
    Bitmap cells, irregular, portal_ends
    Index count


cdef inline void mend_stops(
    Stops* stops, const Lattice* lattice, const Irregularities* causes, Area edited
) noexcept nogil:
    """Follow an edit, once `portal_ends` has."""
    cdef Area near = widened(lattice, edited, 1, 1)
    cdef Index x, y
    cdef uint64_t block
    for y in range(edited.top & ~7, edited.bottom, 8):
        for x in range(edited.left & ~7, edited.right, 8):
            block = _irregular_block(causes, y * lattice.stride + x, lattice.stride)
            store_block(&stops.irregular, x, y, block)
    for y in range(near.top & ~7, near.bottom, 8):
        for x in range(near.left & ~7, near.right, 8):
            block = _dilated_block(&stops.irregular, lattice, x, y)
            block |= load_block(&stops.portal_ends, x, y)
            stops.count += store_block(&stops.cells, x, y, block)


cdef inline uint64_t _irregular_block(
    const Irregularities* causes, Index corner, Index stride
) noexcept nogil:
    cdef uint64_t block = 0, is_odd
    cdef Index row, i, cell
    for row in range(8):
        cell = corner + row * stride
        for i in range(8 if causes.costs != NULL else 0):
            is_odd = (causes.costs[cell + i] != causes.usual_cost) & (causes.walls[cell + i] == 0)
            block |= is_odd << (8 * row + i)
        for i in range(8 if causes.barred != NULL else 0):
            block |= <uint64_t>(causes.barred[cell + i] & 0x0F0F != 0) << (8 * row + i)
    return block


cdef inline uint64_t _dilated_block(
    const Bitmap* bitmap, const Lattice* lattice, Index x, Index y
) noexcept nogil:
    cdef uint64_t[10] rows  # From the row above the block to the row below it.
    cdef uint64_t bits, block = 0
    cdef Index i
    for i in range(10):
        bits = 0
        if 0 <= y + i - 1 < lattice.lines:
            bits = load_word(bitmap.rows + (y + i - 1) * bitmap.row_pitch + (x >> 3) - 1)
        rows[i] = (bits >> 7 | bits >> 8 | bits >> 9) & 255
    for i in range(8):
        block |= (rows[i] | rows[i + 1] | rows[i + 2]) << 8 * i
    return block
