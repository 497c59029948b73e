# Marks the cells where short cuts must give way to the general rules of `moves.pxd`.
#
# A cell is *special* if some move into it or out of it is not what walls and costs alone would make
# it. That is a cell with a fence or a portal, or one that an option such as `stop_at` lists.
#
# Jumps also need every cell to cost the same, and the rule for corners makes them look one cell to
# each side. So a jump ends at a *break*: a cell that is special, has an unusual cost or a step
# factor, or touches such a cell.

from libc.stdint cimport uint8_t, uint16_t, uint64_t

from gridstar._core.map.bitmap cimport Bitmap, load_block, store_block
from gridstar._core.map.geometry cimport Area, Lattice, widened
from gridstar._core.support.common cimport Index, load_word


cdef struct Irregularities:
    const uint8_t* walls
    const double* costs  # NULL if no cost counts as unusual.
    double usual_cost
    const uint8_t* factor_marks  # 1 on each cell that has a step factor. NULL if none has.
    const uint16_t* barred  # NULL without fences.
    unsigned sides  # The bits of `barred` for the steps that cross a side, and not a corner.


cdef struct Breaks:
    Bitmap portal_ends, special
    Bitmap irregular  # Those that are special, or have an unusual cost or a step factor.
    Bitmap cells
    Index count


cdef inline void mend_breaks(
    Breaks* breaks, const Lattice* lattice, const Irregularities* causes, Area edited
) noexcept nogil:
    """Follow an edit, once `portal_ends` has."""
    cdef Area near = widened(lattice, edited, 1, 1)
    cdef Index x, y, corner
    cdef uint64_t block
    for y in range(edited.top & ~7, edited.bottom, 8):
        for x in range(edited.left & ~7, edited.right, 8):
            block, corner = load_block(&breaks.portal_ends, x, y), y * lattice.stride + x
            if causes.barred != NULL:
                block |= _fenced_block(causes, corner, lattice.stride)
            store_block(&breaks.special, x, y, block)
            if causes.costs != NULL:
                block |= _unusual_block(causes, corner, lattice.stride)
            if causes.factor_marks != NULL:
                block |= _marked_block(causes.factor_marks + corner, lattice.stride)
            store_block(&breaks.irregular, x, y, block)
    for y in range(near.top & ~7, near.bottom, 8):
        for x in range(near.left & ~7, near.right, 8):
            block = _dilated_block(&breaks.irregular, lattice, x, y)
            breaks.count += store_block(&breaks.cells, x, y, block)


cdef inline uint64_t _fenced_block(
    const Irregularities* causes, Index corner, Index stride
) noexcept nogil:
    cdef uint64_t block = 0
    cdef Index i, cell
    for i in range(64):
        cell = corner + i // 8 * stride + i % 8
        block |= <uint64_t>(causes.barred[cell] & causes.sides != 0) << i
    return block


cdef inline uint64_t _unusual_block(
    const Irregularities* causes, Index corner, Index stride
) noexcept nogil:
    cdef uint64_t block = 0, is_unusual
    cdef Index i, cell
    for i in range(64):
        cell = corner + i // 8 * stride + i % 8
        is_unusual = (causes.costs[cell] != causes.usual_cost) & (causes.walls[cell] == 0)
        block |= is_unusual << i
    return block


cdef inline uint64_t _marked_block(const uint8_t* marks, Index stride) noexcept nogil:
    cdef uint64_t block = 0
    cdef Index i
    for i in range(64):
        block |= <uint64_t>marks[i // 8 * stride + i % 8] << i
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
