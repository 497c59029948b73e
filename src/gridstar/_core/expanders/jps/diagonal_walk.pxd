# Walks along a diagonal as far as a sweep goes, and notes the cells that are worth a scan.
#
# It reads the same word of each line that it crosses, through a mask that moves by a bit each step.

from libc.stdint cimport uint8_t, uint64_t

from gridstar._core.map.bitmap cimport Bitmap, around, has
from gridstar._core.map.geometry cimport Position, by_column, dx_of, dy_of
from gridstar._core.map.jump_index cimport plane_of
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, bit_at, load_word

cdef enum:
    MAX_DIAGONAL_SWEEP = 46  # What one word holds, with room to look ahead.


cdef struct DiagonalWalk:
    Index steps
    bint lands  # Whether its last cell is a jump point. Otherwise a wall is in the way.
    uint64_t rows, columns  # Those of its cells from which the jump index says to scan.
    int row_bit, column_bit  # Where the row and the column of its start are in those words.


cdef inline DiagonalWalk walk_diagonal(
    const MapView* view, const Bitmap* break_map, Position start, int direction, Index most
) noexcept nogil:
    """Only a wall or a break in the band of three cells along the diagonal calls for a close look.

    With no jump index, `rows` and `columns` mean nothing.
    """
    cdef int dx = dx_of(direction), dy = dy_of(direction)
    cdef Index bit = by_column(view.lattice, start), cell
    cdef DiagonalWalk walk = DiagonalWalk(0, True, 0, 0, _place(bit, dy), _place(start.cell, dx))
    cdef Index by_row = (start.cell - walk.column_bit) >> 3, row_pitch = dy * view.walls.row_pitch
    cdef Index column_pitch = dx * view.walls.column_pitch
    cdef const uint8_t* walls = view.walls.rows + row_pitch  # These two are read a row ahead.
    cdef const uint8_t* breaks = break_map.rows + row_pitch
    cdef const uint8_t* useful_rows = view.walls.columns
    cdef const uint8_t* useful_columns = view.walls.rows
    if view.jump_index.planes != NULL:
        useful_rows = plane_of(&view.jump_index, 1 - dx)
        useful_columns = plane_of(&view.jump_index, 2 - dy)
    useful_rows += (bit - walk.row_bit) >> 3

    cdef uint64_t row = bit_at(walk.row_bit), column = bit_at(walk.column_bit)
    cdef uint64_t band = <uint64_t>7 << walk.column_bit - 1 + dx
    # A wall matters on the rows before it and beside it, and on the next if its corner may be cut.
    cdef Index memory = 1 + view.lattice.cuts_corners, wary_until = view.lattice.cuts_corners
    cdef unsigned successors
    if (load_word(walls + by_row) | load_word(breaks + by_row)) & band:
        wary_until = memory
    most = min(most, MAX_DIAGONAL_SWEEP)
    while True:
        walk.steps += 1
        by_row, useful_rows = by_row + row_pitch, useful_rows + column_pitch
        row, column, band = _shifted(row, dy), _shifted(column, dx), _shifted(band, dx)
        walk.rows |= load_word(useful_rows) & row
        walk.columns |= load_word(useful_columns + by_row) & column
        if walk.steps == most:
            return walk
        if (load_word(walls + by_row) | load_word(breaks + by_row)) & band:
            wary_until = walk.steps + memory
        if walk.steps <= wary_until:
            cell = start.cell + walk.steps * view.lattice.offsets[direction]
            successors = view.pruning.successors[direction][around(&view.walls, cell)]
            if successors & ~view.pruning.natural[direction] or has(break_map, cell):
                return walk
            if not successors >> direction & 1:
                walk.lands = False
                return walk


cdef inline int _place(Index bit, int way) noexcept nogil:
    """Return where to have a bit in a word that starts on a byte, to leave room to move one way."""
    return (bit & 7) + (8 if way > 0 else 48)


cdef inline uint64_t _shifted(uint64_t mask, int way) noexcept nogil:
    """Shift by 1 or -1. A rotation does either in one instruction."""
    return mask << (way & 63) | mask >> (-way & 63)
