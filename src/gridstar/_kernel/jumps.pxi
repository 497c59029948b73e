# Expansion by jumps, for maps of one cost (Harabor and Grastien's jump point search).
#
# Of the many equally cheap paths, only the one that takes its *leading* steps as early as it can is
# searched: diagonal ones with 8 moves, vertical ones with 4. Such a path goes back from a straight
# run to leading steps only at the corner of a wall, so no other cell needs a node. A *sweep* walks
# in a leading direction, and from each of its cells *scans* two lines for those corners.

cdef enum:
    # Jumps are bounded, so that a short query on a large open map does little work.
    SCAN_WORDS = 4
    SWEEP_SLACK = 3


@cython.final
@cython.no_gc
cdef class Jumps:
    """The rules of jumping for one layout."""

    # By the direction of arrival and the walls around: the directions worth following.
    cdef uint8_t[9][512] onward
    cdef uint8_t[8] natural  # Those directions in the open.
    cdef uint8_t[8][2] branches  # What a sweep scans from each cell.
    cdef unsigned leading
    cdef bint cuts_corners

    def __cinit__(self, Chart chart not None):
        cdef int direction, side, walls
        self.leading = 0xF0 if chart.directions == 8 else 1 << SOUTH | 1 << NORTH
        self.cuts_corners = chart.directions == 8 and chart.walls_beside > 0
        memcpy(self.onward[NO_DIRECTION], chart.exit_table, 512)
        for direction in range(chart.directions):
            self.natural[direction] = 1 << direction
            for side in range(2):
                if direction < 4:
                    self.branches[direction][side] = (direction + 1 + 2 * side) & 3
                else:
                    self.branches[direction][side] = (direction + side) & 3
                if self.leading >> direction & 1:
                    self.natural[direction] |= 1 << self.branches[direction][side]
            memset(self.onward[direction], self.natural[direction], 512)
            for side in range(2):
                self._add_forced(direction, self.branches[direction][side])
            for walls in range(512):
                self.onward[direction][walls] &= chart.exit_table[walls]

    cdef void _add_forced(self, int arrival, int side) noexcept:
        """Add the turn that a wall forces, by barring the way that takes its leading step earlier."""
        cdef int wall_x, wall_y, walls
        cdef unsigned turns
        if arrival >= 4:  # A wall behind, which the path has slipped past.
            if not self.cuts_corners:
                return
            wall_x, wall_y = -DX[side], -DY[side]
            turns = 1 << direction_of(DX[arrival] + 2 * wall_x, DY[arrival] + 2 * wall_y)
        else:
            turns = 1 << direction_of(DX[arrival] + DX[side], DY[arrival] + DY[side])
            wall_x, wall_y = DX[side], DY[side]  # A wall beside, whose corner the path may cut.
            if not self.cuts_corners:  # A wall that has just ended.
                wall_x, wall_y = wall_x - DX[arrival], wall_y - DY[arrival]
                turns |= 1 << side
        for walls in range(512):
            self.onward[arrival][walls] |= turns * (walls >> (4 + wall_x + 3 * wall_y) & 1)


cdef int direction_of(int dx, int dy) noexcept:
    cdef int direction = 0
    while DX[direction] != dx or DY[direction] != dy:
        direction += 1
    return direction


cdef struct Line:
    # A row or a column of a bitmap, with two cells on it as numbers of bits.
    const uint8_t* bits
    Index pitch  # Bytes from one line to the next.
    Index start, goal


cdef inline Line line_through(Run run, Place place, bint vertical) noexcept nogil:
    cdef Index length = run.bitmap.column_length
    if vertical:
        return Line(
            &run.bitmap.columns[MARGIN], length >> 3,
            place.x * length + place.y, run.goal.x * length + run.goal.y,
        )
    return Line(&run.bitmap.rows[MARGIN], run.bitmap.row_length >> 3, place.cell, run.goal.cell)


cdef inline Index scan_up(Line line, bint cuts_corners) noexcept nogil:
    """Return the steps to the next corner or the goal, or 0 at a dead end."""
    cdef Index byte = line.start >> 3, steps = 0
    cdef uint64_t ahead = (bit_at(57) - 1) & (~<uint64_t>1 << (line.start & 7))
    cdef uint64_t walls, left, right, stops
    cdef bint dead = False
    cdef int _
    for _ in range(SCAN_WORDS):
        walls = load_word(line.bits + byte)
        left = load_word(line.bits + byte - line.pitch)
        right = load_word(line.bits + byte + line.pitch)
        stops = (left << 1 & ~left) | (right << 1 & ~right)  # A wall beside the line has ended.
        stops = (stops >> cuts_corners | walls) & ahead
        if stops:
            dead = walls >> lowest_bit(stops) & 1
            steps = 8 * byte + lowest_bit(stops) - line.start
            break
        byte += 7
        ahead = bit_at(57) - 2
    else:
        steps = 8 * byte - line.start
    if <size_t>(line.goal - line.start) <= <size_t>steps:
        return line.goal - line.start
    return 0 if dead else steps


cdef inline Index scan_down(Line line, bint cuts_corners) noexcept nogil:
    """Mirror `scan_up`."""
    cdef Index byte = (line.start >> 3) - 7, steps = 0
    cdef uint64_t ahead = bit_at(56 + (line.start & 7)) - bit_at(7)
    cdef uint64_t walls, left, right, stops
    cdef bint dead = False
    cdef int _
    for _ in range(SCAN_WORDS):
        walls = load_word(line.bits + byte)
        left = load_word(line.bits + byte - line.pitch)
        right = load_word(line.bits + byte + line.pitch)
        stops = (left >> 1 & ~left) | (right >> 1 & ~right)
        stops = (stops << cuts_corners | walls) & ahead
        if stops:
            dead = walls >> highest_bit(stops) & 1
            steps = line.start - 8 * byte - highest_bit(stops)
            break
        byte -= 7
        ahead = bit_at(63) - bit_at(7)
    else:
        steps = line.start - 8 * byte - 63
    if <size_t>(line.start - line.goal) <= <size_t>steps:
        return line.start - line.goal
    return 0 if dead else steps


cdef inline int land(
    Run run, Buckets queue, Estimate estimate, Place place, double g, State parent, int direction
) except -1 nogil:
    cdef Node* node = &run.nodes.items[place.cell]
    if run.improves(node, g):
        reach(run, queue, estimate, node, place.cell, place, g, parent, direction)
    return 0


cdef inline int scan(
    Run run, Buckets queue, Estimate estimate, Place place, double g, State parent, int direction
) except -1 nogil:
    cdef Line line = line_through(run, place, direction & 1)
    cdef bint cuts_corners = run.jumps.cuts_corners
    cdef Index steps = scan_down(line, cuts_corners) if direction & 2 else scan_up(line, cuts_corners)
    if steps:
        place = run.chart.moved(place, direction, steps)
        land(run, queue, estimate, place, g + steps * run.cheapest, parent, direction)
    return 0


cdef inline int sweep(
    Run run, Buckets queue, Estimate estimate, Place place, double g, int direction
) except -1 nogil:
    cdef State parent = place.cell
    cdef int first = run.jumps.branches[direction][0], second = run.jumps.branches[direction][1]
    cdef double step = run.cheapest * run.chart.factors[direction]
    cdef unsigned onward

    # Steps towards the goal keep f. After a few others, the rest of the sweep can wait its turn.
    cdef Index most = (run.goal.y - place.y) * DY[direction], steps = 0
    if direction >= 4:
        most = min(most, (run.goal.x - place.x) * DX[direction])
    most = max(most, 0) + SWEEP_SLACK + (run.expansions >> 1 if run.expansions < 64 else 32)

    while True:
        steps += 1
        place = run.chart.moved(place, direction, 1)
        onward = run.jumps.onward[direction][run.bitmap.walls_around(place.cell)]
        if onward & ~run.jumps.natural[direction] or place.cell == run.goal.cell or steps == most:
            return land(run, queue, estimate, place, g + steps * step, parent, direction)
        if onward >> first & 1:
            scan(run, queue, estimate, place, g + steps * step, parent, first)
        if onward >> second & 1:
            scan(run, queue, estimate, place, g + steps * step, parent, second)
        if not onward >> direction & 1:
            return 0


cdef inline int take_jumps(
    Run run, Buckets queue, Estimate estimate, Place place, double g, int arrival
) except -1 nogil:
    cdef unsigned direction, onward = run.jumps.onward[arrival][run.bitmap.walls_around(place.cell)]
    while onward:
        direction = lowest_bit(onward)
        onward &= onward - 1
        if run.jumps.leading >> direction & 1:
            sweep(run, queue, estimate, place, g, direction)
        else:
            scan(run, queue, estimate, place, g, place.cell, direction)
    return 0
