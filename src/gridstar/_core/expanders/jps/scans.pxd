# Looks along a row or a column of a bitmap, 48 cells at a time (block-based jumping).

from libc.stdint cimport uint8_t, uint64_t

from gridstar._core.support.common cimport (
    Index, bit_at, highest_bit, likely, load_word, lowest_bit, unlikely,
)

cdef enum:
    MAX_SCAN = 240  # It then makes a node, so the work on an open map does not grow with it.
    MAX_RUN = 55  # What one word holds, wherever in a byte it starts.


cdef struct Line:
    const uint8_t* walls
    const uint8_t* breaks
    Index pitch  # Bytes to the line beside it.
    Index start, goal  # As numbers of bits.


cdef inline Index scan(Line line, int direction, bint cuts_corners) noexcept nogil:
    """Return the steps to the next corner, break or goal; 0 if a wall comes first.

    The corner is the first cell past a wall beside the line, or the cell before if it may be cut.
    """
    return scan_down(line, cuts_corners) if direction & 2 else scan_up(line, cuts_corners)


cdef inline Index scan_up(Line line, bint cuts_corners) noexcept nogil:
    cdef Index byte = line.start >> 3
    cdef size_t steps = 0, to_goal = line.goal - line.start  # Huge, if the goal is behind.
    cdef int shift = line.start & 7
    cdef uint64_t walls, left, right, ends
    while True:
        walls = load_word(line.walls + byte)
        left = load_word(line.walls + byte - line.pitch)
        right = load_word(line.walls + byte + line.pitch)
        ends = ((left << 1 & ~left) | (right << 1 & ~right)) >> cuts_corners
        ends = (ends | walls | load_word(line.breaks + byte)) >> shift & (bit_at(49) - bit_at(1))
        if likely(ends != 0):
            break
        byte, steps = byte + 6, steps + 48
        if steps == MAX_SCAN:
            return min(to_goal, steps)
    steps += lowest_bit(ends)
    if unlikely(to_goal <= steps):
        return to_goal
    return 0 if walls >> shift >> lowest_bit(ends) & 1 else steps


cdef inline Index scan_down(Line line, bint cuts_corners) noexcept nogil:
    """Mirror `scan_up`."""
    cdef Index byte = (line.start >> 3) - 7
    cdef size_t steps = 0, to_goal = line.start - line.goal
    cdef int shift = ~line.start & 7
    cdef uint64_t walls, left, right, ends
    while True:
        walls = load_word(line.walls + byte)
        left = load_word(line.walls + byte - line.pitch)
        right = load_word(line.walls + byte + line.pitch)
        ends = ((left >> 1 & ~left) | (right >> 1 & ~right)) << cuts_corners
        ends = (ends | walls | load_word(line.breaks + byte)) << shift & (bit_at(63) - bit_at(15))
        if likely(ends != 0):
            break
        byte, steps = byte - 6, steps + 48
        if steps == MAX_SCAN:
            return min(to_goal, steps)
    steps += 63 - highest_bit(ends)
    if unlikely(to_goal <= steps):
        return to_goal
    return 0 if walls << shift >> highest_bit(ends) & 1 else steps


cdef inline Index clear_run(
    const uint8_t* plane, Index bit, int direction, Index most
) noexcept nogil:
    """Count the clear bits that follow one on its line; `most` is `MAX_RUN` or less."""
    cdef const uint8_t* at = plane + (bit >> 3)
    if not direction & 2:
        return lowest_bit(load_word(at) >> (bit & 7) >> 1 | bit_at(most))
    return 63 - highest_bit(load_word(at - 7) << (8 - (bit & 7)) | bit_at(63 - most))
