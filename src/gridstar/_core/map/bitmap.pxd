# A bit for each cell, by row and again by column, so that one load covers 56 cells either way.

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from gridstar._core.map.geometry cimport Area, Lattice
from gridstar._core.support.common cimport LOW_BITS, Index, count_bits, load_word, zeros

cdef enum:
    MARGIN = 8  # Bytes at each end of a plane, which a load may run into.


cdef struct Bitmap:
    # A cell's bit in `rows` is its index, and in `columns` its index in the transposed map.
    uint8_t* rows
    uint8_t* columns
    Index row_pitch, column_pitch  # Bytes from one line to the next.


cdef inline Index plane_size(const Lattice* lattice) noexcept nogil:
    return lattice.size // 8 + 2 * MARGIN


cdef inline int init_bitmap(Bitmap* bitmap, const Lattice* lattice) except -1 nogil:
    bitmap.rows = <uint8_t*>zeros(2 * plane_size(lattice), 1) + MARGIN
    bitmap.columns = bitmap.rows + plane_size(lattice)
    bitmap.row_pitch, bitmap.column_pitch = lattice.stride // 8, lattice.lines // 8
    return 0


cdef inline void free_bitmap(Bitmap* bitmap) noexcept nogil:
    if bitmap.rows != NULL:
        free(bitmap.rows - MARGIN)


cdef inline void copy_bitmap(
    Bitmap* target, const Bitmap* source, const Lattice* lattice
) noexcept nogil:
    memcpy(target.rows - MARGIN, source.rows - MARGIN, 2 * plane_size(lattice))


cdef inline bint has(const Bitmap* bitmap, Index cell) noexcept nogil:
    return bitmap.rows[cell >> 3] >> (cell & 7) & 1


cdef inline unsigned around(const Bitmap* bitmap, Index cell) noexcept nogil:
    """Return the 3 x 3 block round a cell as nine bits."""
    cdef const uint8_t* middle = bitmap.rows + ((cell - 1) >> 3)
    cdef int shift = (cell - 1) & 7
    return (
        load_word(middle - bitmap.row_pitch) >> shift & 7
        | (load_word(middle) >> shift & 7) << 3
        | (load_word(middle + bitmap.row_pitch) >> shift & 7) << 6
    )


cdef inline bint put(Bitmap* bitmap, Index x, Index y, bint value) noexcept nogil:
    """Set or clear a bit, and return whether that changed it."""
    cdef uint8_t* byte = bitmap.rows + y * bitmap.row_pitch + (x >> 3)
    cdef bint changed = (byte[0] >> (x & 7) & 1) != value
    byte[0] ^= changed << (x & 7)
    bitmap.columns[x * bitmap.column_pitch + (y >> 3)] ^= changed << (y & 7)
    return changed


# A block is 8 x 8 cells whose corner is at multiples of 8. As a word, it has a byte for each row.

cdef inline uint64_t load_block(const Bitmap* bitmap, Index x, Index y) noexcept nogil:
    cdef uint64_t block = 0
    cdef Index i
    for i in range(8):
        block |= <uint64_t>bitmap.rows[(y + i) * bitmap.row_pitch + (x >> 3)] << 8 * i
    return block


cdef inline int store_block(Bitmap* bitmap, Index x, Index y, uint64_t block) noexcept nogil:
    """Return how many more bits are now set. An equal block is not written, to keep zeros free."""
    cdef uint64_t old = load_block(bitmap, x, y), columns = _transposed(block)
    cdef Index i
    if old == block:
        return 0
    for i in range(8):
        bitmap.rows[(y + i) * bitmap.row_pitch + (x >> 3)] = block >> 8 * i & 255
        bitmap.columns[(x + i) * bitmap.column_pitch + (y >> 3)] = columns >> 8 * i & 255
    return count_bits(block) - count_bits(old)


cdef inline uint64_t _transposed(uint64_t block) noexcept nogil:
    """Swap the off-diagonal quarters of every square of side 2, then 4, then 8."""
    cdef uint64_t swapped = (block ^ block >> 7) & 0x00AA00AA00AA00AAULL
    block ^= swapped ^ swapped << 7
    swapped = (block ^ block >> 14) & 0x0000CCCC0000CCCCULL
    block ^= swapped ^ swapped << 14
    swapped = (block ^ block >> 28) & 0x00000000F0F0F0F0ULL
    return block ^ swapped ^ swapped << 28


cdef inline void copy_area(Bitmap* target, const Bitmap* source, Area area) noexcept nogil:
    """Copy the blocks that an area touches."""
    cdef Index x, y
    for y in range(area.top & ~7, area.bottom, 8):
        for x in range(area.left & ~7, area.right, 8):
            store_block(target, x, y, load_block(source, x, y))


cdef inline void pack_area(Bitmap* bitmap, const uint8_t* cells, Area area) noexcept nogil:
    """Copy the blocks that an area touches from a map that has a byte of 0 or 1 for each cell."""
    cdef Index x, y, i, row_pitch = bitmap.row_pitch, column_pitch = bitmap.column_pitch
    cdef uint8_t* rows = bitmap.rows
    cdef uint8_t* columns = bitmap.columns
    cdef uint64_t eight, transposed
    for y in range(area.top & ~7, area.bottom, 8):
        for x in range(area.left >> 3, (area.right + 7) >> 3):
            transposed = 0
            for i in range(8):
                eight = load_word(cells + 8 * ((y + i) * row_pitch + x)) & LOW_BITS
                rows[(y + i) * row_pitch + x] = (eight * 0x0102040810204080ULL) >> 56  # Gathers.
                transposed |= eight << i
            for i in range(8):
                columns[(8 * x + i) * column_pitch + (y >> 3)] = transposed >> 8 * i & 255
