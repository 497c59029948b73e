# A board's layout in C terms: where its cells are and which moves join them.

cdef enum:
    # The directions of `_layout.DIRECTIONS`. Diagonal `4 + d` lies between `d` and `(d + 1) & 3`.
    EAST = 0
    SOUTH = 1
    WEST = 2
    NORTH = 3
    NO_DIRECTION = 8

cdef int[8] DX = [dx for dx, _ in DIRECTIONS]
cdef int[8] DY = [dy for _, dy in DIRECTIONS]


cdef struct Place:
    Index cell
    Index x, y  # Counted from the border, so each is 1 more than the user's.


@cython.final
@cython.no_gc
cdef class Chart:
    """The facts about a board that no edit changes."""

    cdef Index width, height
    cdef Index stride, lines, size  # With the border and the padding.
    cdef uint64_t reciprocal  # Dividing by the stride is a multiplication and a shift.
    cdef int reciprocal_shift
    cdef Index[8] offsets
    cdef double[8] factors
    # For a set of four straight or four diagonal directions: their factors, infinite if absent.
    cdef double[2][16][4] factors_of
    cdef int directions
    cdef bint is_hex, cuts_corners
    cdef int shifts_rows, shifts_columns
    cdef uint8_t[1024] exit_table
    cdef uint8_t[2][8] axes  # By parity and direction: the line that a step runs along.
    cdef int axis_count
    cdef double[2] u_shift, v_shift  # From a place's x and y to the layout's shifted position.
    cdef double p, q

    def __cinit__(self, Board board not None):
        cdef int direction, parity, exits
        layout = board.layout
        self.width, self.height = board.width, board.height
        self.stride, self.lines, self.size = board.stride, board.size // board.stride, board.size
        self.reciprocal_shift = 32 + highest_bit(self.stride)
        self.reciprocal = (<uint64_t>1 << self.reciprocal_shift) // self.stride + 1
        for direction in range(8):
            self.offsets[direction] = DY[direction] * self.stride + DX[direction]
            self.factors[direction] = 1.0 if direction < 4 else layout.diagonal
            for exits in range(16):
                self.factors_of[direction >> 2][exits][direction & 3] = (
                    self.factors[direction] if exits >> (direction & 3) & 1 else INFINITY
                )
        self.directions = 4 if layout.moves == 4 else 8
        self.is_hex = layout.is_hex
        self.cuts_corners = layout.moves == 8 and layout.walls_beside > 0
        self.shifts_rows, self.shifts_columns = layout.shifts_rows, layout.shifts_columns
        memcpy(self.exit_table, <const char*>layout.exits, sizeof(self.exit_table))
        for parity in range(2):
            for direction, heading in layout.headings[parity].items():
                self.axes[parity][direction] = heading // 2
            self.u_shift[parity] = layout.row_shift[1 - parity] - 1
            self.v_shift[parity] = layout.column_shift[1 - parity] - 1
        self.axis_count = len(layout.headings[0]) // 2
        self.p, self.q = layout.walk_weights

    cdef inline Place locate(self, Index cell) noexcept nogil:
        cdef Index y = (<uint64_t>cell * self.reciprocal) >> self.reciprocal_shift
        return Place(cell, cell - y * self.stride, y)

    cdef inline Index by_column(self, Place place) noexcept nogil:
        return place.x * self.lines + place.y

    cdef inline int parity(self, Place place) noexcept nogil:
        return (~place.x & self.shifts_columns) | (~place.y & self.shifts_rows)

    cdef inline unsigned exits(self, Index cell, unsigned walls_around) noexcept nogil:
        """Return the directions that the walls leave open."""
        if self.is_hex:
            walls_around |= self.parity(self.locate(cell)) << 9
        return self.exit_table[walls_around]

    cdef inline double u(self, Place place) noexcept nogil:
        return place.x + self.u_shift[place.y & 1]

    cdef inline double v(self, Place place) noexcept nogil:
        return place.y + self.v_shift[place.x & 1]

    cdef inline double walk(self, double du, double dv) noexcept nogil:
        """Return the cost of covering two distances over cells of cost 1."""
        return max(du + self.p * dv, self.q * du + dv)


cdef inline bint has_links(Board board) noexcept:
    return board.fence_mask != 0 or len(board.portals) != 0
