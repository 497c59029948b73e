# Expansion by jumps, for maps of one cost (Harabor and Grastien's jump point search).
#
# Of the many equally cheap paths, only the one that takes its *leading* steps as early as it can is
# searched: diagonal ones with 8 moves, vertical ones with 4. Such a path goes back from a straight
# run to leading steps only at the corner of a wall, so no other cell needs a node. A *sweep* walks
# in a leading direction, and from each of its cells *scans* two lines for those corners.

cdef enum:
    # Jumps are bounded, so that a short query on a large open map does little work.
    LONGEST_SCAN = 240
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
        self.cuts_corners = chart.cuts_corners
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


cdef inline Index scan_up(const uint8_t* bits, Index pitch, Index start, Index to_goal, bint cuts_corners) noexcept nogil:
    """Return the steps along a line of bits to the next corner or the goal, or 0 at a dead end."""
    cdef const uint8_t* at = bits + (start >> 3)
    cdef int shift = start & 7
    cdef Index steps = 0
    cdef uint64_t walls, left, right, stops
    while True:
        walls, left, right = load_word(at), load_word(at - pitch), load_word(at + pitch)
        stops = (left << 1 & ~left) | (right << 1 & ~right)  # A wall beside the line has ended.
        stops = (stops >> cuts_corners | walls) >> shift & (bit_at(49) - 2)
        if likely(stops != 0):
            break
        at, steps = at + 6, steps + 48
        if steps == LONGEST_SCAN:
            return min(<size_t>to_goal, <size_t>steps)
    steps += lowest_bit(stops)
    if unlikely(<size_t>to_goal <= <size_t>steps):
        return to_goal
    return 0 if walls >> shift & stops & (0 - stops) else steps


cdef inline Index scan_down(const uint8_t* bits, Index pitch, Index start, Index to_goal, bint cuts_corners) noexcept nogil:
    """Mirror `scan_up`."""
    cdef const uint8_t* at = bits + (start >> 3) - 7
    cdef int shift = ~start & 7
    cdef Index steps = 0
    cdef uint64_t walls, left, right, stops
    while True:
        walls, left, right = load_word(at), load_word(at - pitch), load_word(at + pitch)
        stops = (left >> 1 & ~left) | (right >> 1 & ~right)
        stops = (stops << cuts_corners | walls) << shift & (bit_at(63) - bit_at(15))
        if likely(stops != 0):
            break
        at, steps = at - 6, steps + 48
        if steps == LONGEST_SCAN:
            return min(<size_t>to_goal, <size_t>steps)
    steps += 63 - highest_bit(stops)
    if unlikely(<size_t>to_goal <= <size_t>steps):
        return to_goal
    return 0 if walls << shift >> highest_bit(stops) & 1 else steps


cdef inline int land(Run run, Index cell, double g, Id parent, int direction) except -1 nogil:
    return run.offer(run.nodes.claim_sparse(cell), g, parent, direction)


cdef inline int scan_row(Run run, Index cell, double g, Id parent, int direction) except -1 nogil:
    cdef const uint8_t* bits = &run.bitmap.rows[MARGIN]
    cdef Index steps, pitch = run.bitmap.row_length >> 3, to_goal = run.goal.cell - cell
    if direction == EAST:
        steps = scan_up(bits, pitch, cell, to_goal, run.chart.cuts_corners)
        cell += steps
    else:
        steps = scan_down(bits, pitch, cell, -to_goal, run.chart.cuts_corners)
        cell -= steps
    return land(run, cell, g + steps * run.cheapest, parent, direction) if steps else 0


cdef inline int scan_column(Run run, Index cell, Index bit, double g, Id parent, int direction) except -1 nogil:
    cdef const uint8_t* bits = &run.bitmap.columns[MARGIN]
    cdef Index steps, pitch = run.bitmap.column_length >> 3, to_goal = run.goal_by_column - bit
    if direction == SOUTH:
        steps = scan_up(bits, pitch, bit, to_goal, run.chart.cuts_corners)
        cell += steps * run.chart.stride
    else:
        steps = scan_down(bits, pitch, bit, -to_goal, run.chart.cuts_corners)
        cell -= steps * run.chart.stride
    return land(run, cell, g + steps * run.cheapest, parent, direction) if steps else 0


cdef inline Index sweep_limit(Run run, Index towards_goal) noexcept nogil:
    """Steps towards the goal keep f. After some others, the rest of a sweep can wait its turn."""
    return max(towards_goal, 0) + min(SWEEP_SLACK + run.expansions // 2, T_SLACK)


cdef int sweep_column(Run run, Place place, double g, Id parent, int direction) except -1 nogil:
    cdef Index dy = 2 - direction, to_goal = (run.goal.y - place.y) * dy, stride = run.chart.stride
    cdef Index most = min(to_goal if place.x == run.goal.x and to_goal > 0 else sweep_limit(run, to_goal), 55)
    cdef Index bit = place.x * run.bitmap.column_length + place.y, steps, first, down
    cdef const uint8_t* walls = &run.bitmap.columns[MARGIN + (bit >> 3)]
    if direction == SOUTH:
        steps = lowest_bit(load_word(walls) >> (bit & 7) >> 1 | bit_at(most))
        first = 1
    else:
        steps = 63 - highest_bit(load_word(walls - 7) << (8 - (bit & 7)) | bit_at(63 - most))
        first = -steps

    cdef uint64_t east = bit_at(steps) - 1, west = east, goal_row = 0
    if run.leads is not None:
        if unlikely(<size_t>(to_goal - 1) < <size_t>steps):
            goal_row = bit_at(run.goal.y - place.y - first)
        east &= run.leads.at(EAST, bit + first) | goal_row
        west &= run.leads.at(WEST, bit + first) | goal_row
    cdef double step = dy * run.cheapest
    while east:
        down, east = first + lowest_bit(east), east & (east - 1)
        scan_row(run, place.cell + down * stride, g + down * step, parent, EAST)
    while west:
        down, west = first + lowest_bit(west), west & (west - 1)
        scan_row(run, place.cell + down * stride, g + down * step, parent, WEST)
    if steps == most:
        land(run, place.cell + steps * dy * stride, g + steps * run.cheapest, parent, direction)
    return 0


cdef int sweep_diagonal(Run run, Place place, double g, Id parent, int direction) except -1 nogil:
    cdef Index dx = DX[direction], dy = DY[direction], steps = 0
    cdef int across = 1 - dx, down = 2 - dy
    cdef Index to_column = (run.goal.x - place.x) * dx, to_row = (run.goal.y - place.y) * dy
    cdef Index most = to_row if to_row == to_column > 0 else sweep_limit(run, min(to_column, to_row))
    cdef Index cell = place.cell, cell_step = run.chart.offsets[direction]
    cdef Index bit = place.x * run.bitmap.column_length + place.y, bit_step = dx * run.bitmap.column_length + dy
    cdef double step = run.cheapest * run.chart.factors[direction]
    cdef bint blind = run.leads is None, last
    cdef unsigned onward
    while True:
        steps, cell, bit = steps + 1, cell + cell_step, bit + bit_step
        onward = run.jumps.onward[direction][run.bitmap.walls_around(cell)]
        if steps == most or onward & ~run.jumps.natural[direction]:
            return land(run, cell, g + steps * step, parent, direction)
        if blind or steps == to_row or run.leads.at(across, bit) & 1:
            scan_row(run, cell, g + steps * step, parent, across)
        if blind or steps == to_column or run.leads.at(down, cell) & 1:
            scan_column(run, cell, bit, g + steps * step, parent, down)
        if not onward >> direction & 1:
            return 0


cdef inline int take_jumps(Run run, Id id) except -1 nogil:
    cdef Place place = run.chart.locate(run.nodes.states.items[id])
    cdef double g = run.nodes.items[id].g
    cdef int direction, arrival = run.nodes.items[id].mark & DIRECTION
    cdef unsigned onward = run.jumps.onward[arrival][run.bitmap.walls_around(place.cell)]
    while onward:
        direction = lowest_bit(onward)
        onward &= onward - 1
        if direction >= 4:
            sweep_diagonal(run, place, g, id, direction)
        elif not direction & 1:
            scan_row(run, place.cell, g, id, direction)
        elif run.chart.directions == 4:
            sweep_column(run, place, g, id, direction)
        else:
            scan_column(run, place.cell, place.x * run.bitmap.column_length + place.y, g, id, direction)
    return 0
