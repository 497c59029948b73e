# Tells scattered walls from rooms and caves, by counting the patterns in blocks of 2 x 2 cells.

from libc.stdint cimport uint8_t, uint64_t

from gridstar._core.map.bitmap cimport Bitmap
from gridstar._core.map.geometry cimport Area
from gridstar._core.support.common cimport Index, bit_at, count_bits, load_word


cdef struct ObstacleStatistics:
    Index corners, sides  # The 2 x 2 blocks that have a single wall, and two walls side by side.


cdef inline void count_obstacles(
    ObstacleStatistics* counts, const Bitmap* walls, Area area, Index sign
) noexcept nogil:
    """Count the blocks that touch an area in or out."""
    cdef Index x, y
    cdef const uint8_t* first
    cdef uint64_t above, below, split_above, split_below, inside, corners, sides
    for y in range(area.top - 1, area.bottom):
        for x in range(area.left - 1, area.right, 56):
            first = &walls.rows[y * walls.row_pitch + (x >> 3)]
            above = load_word(first) >> (x & 7)
            below = load_word(first + walls.row_pitch) >> (x & 7)
            split_above, split_below = above ^ above >> 1, below ^ below >> 1
            corners = (split_above & ~split_below & ~below) | (split_below & ~split_above & ~above)
            sides = ~(split_above ^ split_below) & (split_above ^ above ^ below)
            inside = bit_at(min(area.right - x, 56)) - 1
            counts.corners += sign * count_bits(corners & inside)
            counts.sides += sign * count_bits(sides & inside)
