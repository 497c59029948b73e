# What jump point search precomputes: which directions to follow, and which scans lead anywhere.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy, memset

from gridstar._core.map.bitmap cimport MARGIN, Bitmap, plane_size
from gridstar._core.map.geometry cimport (
    EAST, NO_DIRECTION, NORTH, SOUTH, WEST, Area, Lattice, direction_of, dx_of, dy_of,
)
from gridstar._core.support.common cimport Index, bit_at, load_word, store_word, zeros

cdef enum:
    STRIP = 6  # Bytes. That leaves one at each end of a word, for the cells beside a scan.


cdef struct PruningRules:
    uint8_t[9][512] successors  # By the direction of arrival and the walls around.
    uint8_t[8] natural  # The successors in the open. Any others are forced by a wall.


cdef inline void init_pruning(
    PruningRules* rules, const uint8_t* exit_table, int directions, bint cuts_corners
) noexcept nogil:
    cdef int arrival, walls, first, second
    memcpy(rules.successors[NO_DIRECTION], exit_table, 512)
    for arrival in range(directions):
        # The two parts of a diagonal, or the two ways across a straight line.
        if arrival >= 4:
            first, second = arrival & 3, (arrival + 1) & 3
        else:
            first, second = (arrival + 1) & 3, (arrival + 3) & 3
        rules.natural[arrival] = 1 << arrival
        if arrival >= 4 or (directions == 4 and arrival & 1):  # A leading step.
            rules.natural[arrival] |= 1 << first | 1 << second
        memset(rules.successors[arrival], rules.natural[arrival], 512)
        _add_forced(rules.successors[arrival], arrival, first, cuts_corners)
        _add_forced(rules.successors[arrival], arrival, second, cuts_corners)
        for walls in range(512):
            rules.successors[arrival][walls] &= exit_table[walls]


cdef inline void _add_forced(
    uint8_t* successors, int arrival, int side, bint cuts_corners
) noexcept nogil:
    """Add the turn that a wall forces, by barring the way that would have led earlier."""
    cdef int wall_x, wall_y, walls, dx = dx_of(arrival), dy = dy_of(arrival)
    cdef unsigned turns
    if arrival >= 4:  # A wall behind, whose corner the path has just cut.
        if not cuts_corners:
            return
        wall_x, wall_y = -dx_of(side), -dy_of(side)
        turns = 1 << direction_of(dx + 2 * wall_x, dy + 2 * wall_y)
    else:
        wall_x, wall_y = dx_of(side), dy_of(side)  # A wall beside, whose corner the path may cut.
        turns = 1 << direction_of(dx + wall_x, dy + wall_y)
        if not cuts_corners:  # A wall that has just ended.
            wall_x, wall_y = wall_x - dx, wall_y - dy
            turns |= 1 << side
    for walls in range(512):
        successors[walls] |= turns * (walls >> (4 + wall_x + 3 * wall_y) & 1)


cdef struct JumpIndex:
    # For each straight direction, a bit for each cell from which a scan meets a corner or a break.
    # Most scans would only run into a wall. The bits for east and west lie by column, and those
    # for south and north by row. So one word serves a strip of parallel scans, and follows from
    # the word that is one step along them.
    uint8_t* planes
    Index plane_size


cdef inline int init_jump_index(JumpIndex* index, const Lattice* lattice) except -1 nogil:
    index.plane_size = plane_size(lattice)
    index.planes = <uint8_t*>zeros(4 * index.plane_size, 1)
    return 0


cdef inline uint8_t* plane_of(const JumpIndex* index, int direction) noexcept nogil:
    return index.planes + direction * index.plane_size + MARGIN


cdef inline uint64_t useful_scans(const JumpIndex* index, int direction, Index bit) noexcept nogil:
    """Return the bits of 57 cells, from one that is numbered in the direction's order."""
    return load_word(plane_of(index, direction) + (bit >> 3)) >> (bit & 7)


cdef inline void mend_jump_index(
    JumpIndex* index, const Lattice* lattice, const Bitmap* walls, const Bitmap* breaks, Area edited
) noexcept nogil:
    cdef Index byte = (edited.top - 1) >> 3
    while byte <= edited.bottom >> 3:
        _mend_strip(index, lattice, walls, breaks, EAST, byte, edited.left, edited.right)
        _mend_strip(index, lattice, walls, breaks, WEST, byte, edited.left, edited.right)
        byte += STRIP
    byte = (edited.left - 1) >> 3
    while byte <= edited.right >> 3:
        _mend_strip(index, lattice, walls, breaks, SOUTH, byte, edited.top, edited.bottom)
        _mend_strip(index, lattice, walls, breaks, NORTH, byte, edited.top, edited.bottom)
        byte += STRIP


cdef inline void _mend_strip(
    JumpIndex* index, const Lattice* lattice, const Bitmap* wall_map, const Bitmap* break_map,
    int direction, Index byte, Index first, Index stop,
) noexcept nogil:
    """Work against the direction through the edited lines, and on while any bit changes."""
    cdef bint by_row = direction & 1, cuts_corners = lattice.cuts_corners
    cdef Index pitch = wall_map.row_pitch if by_row else wall_map.column_pitch
    cdef Index last = lattice.height if by_row else lattice.width
    cdef const uint8_t* walls = (wall_map.rows if by_row else wall_map.columns) + byte - 1
    cdef const uint8_t* breaks = (break_map.rows if by_row else break_map.columns) + byte - 1
    cdef uint8_t* useful = plane_of(index, direction) + byte - 1
    cdef uint64_t own = (bit_at(8 * min(pitch - byte, STRIP)) - 1) << 8

    cdef Index ahead = -1 if direction & 2 else 1, beside
    cdef Index line = max(first - 2, 1) if direction & 2 else min(stop + 1, last)
    cdef Index affected = stop - first + 4  # An edit makes corners up to two lines away.
    cdef uint64_t ended, old, new = load_word(useful + (line + ahead) * pitch)
    while 1 <= line <= last:
        beside, ended = line + ahead * cuts_corners, 0
        if 1 <= beside <= last:
            ended = load_word(walls + beside * pitch)
            ended &= ~load_word(walls + (beside + ahead) * pitch)
        new |= ended << 1 | ended >> 1 | load_word(breaks + (line + ahead) * pitch)
        new &= ~load_word(walls + (line + ahead) * pitch)
        old = load_word(useful + line * pitch)
        if affected <= 0 and not (old ^ new) & own:
            break
        store_word(useful + line * pitch, old ^ ((old ^ new) & own))
        line, affected = line - ahead, affected - 1
