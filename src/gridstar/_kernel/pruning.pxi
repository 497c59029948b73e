# Which directions a jump search follows from a cell. `jumps.pxi` says why those are enough.

@cython.final
@cython.no_gc
cdef class Jumps:
    """The rules of jumping for one layout of squares."""

    cdef uint8_t[9][512] onward  # By the direction of arrival and the walls around.
    cdef uint8_t[8] natural  # Those directions in the open.

    def __cinit__(self, Chart chart not None):
        cdef int arrival, walls, first, second
        memcpy(self.onward[NO_DIRECTION], chart.exit_table, 512)
        for arrival in range(chart.directions):
            # The two parts of a diagonal, or the two ways across a straight line.
            if arrival >= 4:
                first, second = arrival & 3, (arrival + 1) & 3
            else:
                first, second = (arrival + 1) & 3, (arrival + 3) & 3
            self.natural[arrival] = 1 << arrival
            if arrival >= 4 if chart.directions == 8 else arrival & 1:  # A leading step.
                self.natural[arrival] |= 1 << first | 1 << second
            memset(self.onward[arrival], self.natural[arrival], 512)
            self._add_forced(arrival, first, chart.cuts_corners)
            self._add_forced(arrival, second, chart.cuts_corners)
            for walls in range(512):
                self.onward[arrival][walls] &= chart.exit_table[walls]

    cdef void _add_forced(self, int arrival, int side, bint cuts_corners) noexcept:
        """Add the turn that a wall forces, by barring the way that would have led earlier."""
        cdef int wall_x, wall_y, walls
        cdef unsigned turns
        if arrival >= 4:  # A wall behind, whose corner the path has just cut.
            if not cuts_corners:
                return
            wall_x, wall_y = -DX[side], -DY[side]
            turns = 1 << direction_of(DX[arrival] + 2 * wall_x, DY[arrival] + 2 * wall_y)
        else:
            turns = 1 << direction_of(DX[arrival] + DX[side], DY[arrival] + DY[side])
            wall_x, wall_y = DX[side], DY[side]  # A wall beside, whose corner the path may cut.
            if not cuts_corners:  # A wall that has just ended.
                wall_x, wall_y = wall_x - DX[arrival], wall_y - DY[arrival]
                turns |= 1 << side
        for walls in range(512):
            self.onward[arrival][walls] |= turns * (walls >> (4 + wall_x + 3 * wall_y) & 1)


cdef int direction_of(int dx, int dy) noexcept:
    cdef int direction = 0
    while DX[direction] != dx or DY[direction] != dy:
        direction += 1
    return direction
