# The model's `Geometry` and `MoveRules` in C: where cells are, and which moves join them.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from gridstar._core.support.common cimport Index, highest_bit
from gridstar._core.support.kd_tree cimport Box, Metric

cdef enum:
    # The model's `DIRECTIONS`. The opposite of `d` is `d ^ 2`, and diagonal `4 + d` lies between
    # `d` and `(d + 1) & 3`.
    EAST = 0
    SOUTH = 1
    WEST = 2
    NORTH = 3
    SOUTH_EAST = 4
    SOUTH_WEST = 5
    NORTH_WEST = 6
    NORTH_EAST = 7
    NO_DIRECTION = 8


cdef struct Position:
    Index cell
    Index x, y  # Counted from the border, so each is 1 more than the user's.


cdef struct Area:
    Index left, top, right, bottom  # Positions. The right and the bottom are outside.


cdef struct Lattice:
    Index width, height
    Index stride, lines, size  # With the border and the padding.
    uint64_t reciprocal  # Dividing by the stride is a multiplication and a shift.
    int reciprocal_shift
    Index[8] offsets
    double[8] factors  # On the cost of the cell entered.
    int directions  # 4 or 8. Hexes have 8, of which the exit table allows six.
    bint is_hex, cuts_corners
    int walls_beside  # How many of the two cells that a diagonal step passes may be walls.
    int shifts_rows, shifts_columns
    uint8_t[1024] exit_table
    uint8_t[2][8] axes  # By parity and direction: the line that a step runs along.
    int axis_count
    double[2] u_shift, v_shift  # From x and y to the shifted position that the metrics measure.
    Metric steps, walk  # The fewest steps, and the cost over cells of cost 1.


cdef inline int dx_of(int direction) noexcept nogil:
    cdef int right = 1 << EAST | 1 << SOUTH_EAST | 1 << NORTH_EAST
    return (right >> direction & 1) - (right >> (direction ^ 2) & 1)


cdef inline int dy_of(int direction) noexcept nogil:
    cdef int down = 1 << SOUTH | 1 << SOUTH_EAST | 1 << SOUTH_WEST
    return (down >> direction & 1) - (down >> (direction ^ 2) & 1)


cdef inline int direction_of(int dx, int dy) noexcept nogil:
    if dy > 0:
        return SOUTH if not dx else SOUTH_EAST if dx > 0 else SOUTH_WEST
    if dy < 0:
        return NORTH if not dx else NORTH_EAST if dx > 0 else NORTH_WEST
    return EAST if dx > 0 else WEST


cdef inline unsigned bit_beside(int direction) noexcept nogil:
    """Return a neighbour's bit among the nine of the 3 x 3 block round a cell."""
    return 1 << (4 + dx_of(direction) + 3 * dy_of(direction))


cdef inline int init_lattice(Lattice* lattice, geometry) except -1:
    cdef int direction, parity
    cdef Index stride = geometry.stride
    rules = geometry.rules
    lattice.width, lattice.height, lattice.size = geometry.width, geometry.height, geometry.size
    lattice.stride, lattice.lines = stride, lattice.size // stride
    lattice.reciprocal_shift = 32 + highest_bit(stride)
    lattice.reciprocal = (<uint64_t>1 << lattice.reciprocal_shift) // stride + 1
    for direction in range(8):
        lattice.offsets[direction] = dy_of(direction) * stride + dx_of(direction)
        lattice.factors[direction] = 1.0 if direction < 4 else rules.diagonal
    lattice.directions = 4 if rules.moves == 4 else 8
    lattice.is_hex, lattice.walls_beside = rules.is_hex, rules.walls_beside
    lattice.cuts_corners = rules.moves == 8 and rules.walls_beside > 0
    lattice.shifts_rows, lattice.shifts_columns = rules.shifts_rows, rules.shifts_columns
    memcpy(lattice.exit_table, <const char*>rules.exits, sizeof(lattice.exit_table))
    for parity in range(2):
        for direction, heading in rules.headings[parity].items():
            lattice.axes[parity][direction] = heading // 2
        lattice.u_shift[parity] = rules.row_shift[1 - parity] - 1
        lattice.v_shift[parity] = rules.column_shift[1 - parity] - 1
    lattice.axis_count = len(rules.headings[0]) // 2
    lattice.steps.p, lattice.steps.q = rules.step_weights
    lattice.walk.p, lattice.walk.q = rules.walk_weights
    return 0


cdef inline Position locate(const Lattice* lattice, Index cell) noexcept nogil:
    cdef Index y = (<uint64_t>cell * lattice.reciprocal) >> lattice.reciprocal_shift
    return Position(cell, cell - y * lattice.stride, y)


cdef inline Position position_at(const Lattice* lattice, Index x, Index y) noexcept nogil:
    """Return a position, whose cell is 0 if it is off the map."""
    cdef bint on_map = 1 <= x <= lattice.width and 1 <= y <= lattice.height
    return Position(y * lattice.stride + x if on_map else 0, x, y)


cdef inline Position from_user(const Lattice* lattice, const int* xy) noexcept nogil:
    return position_at(lattice, <Index>xy[0] + 1, <Index>xy[1] + 1)


cdef inline void to_user(Position position, int* xy) noexcept nogil:
    xy[0], xy[1] = position.x - 1, position.y - 1


cdef inline Index by_column(const Lattice* lattice, Position position) noexcept nogil:
    """Return a cell's index in the transposed map."""
    return position.x * lattice.lines + position.y


cdef inline int parity_of(const Lattice* lattice, Position position) noexcept nogil:
    return (~position.x & lattice.shifts_columns) | (~position.y & lattice.shifts_rows)


cdef inline unsigned open_exits(const Lattice* lattice, Index cell, unsigned walls) noexcept nogil:
    """Return the directions that the walls in the 3 x 3 block round a cell leave open."""
    if lattice.is_hex:
        walls |= parity_of(lattice, locate(lattice, cell)) << 9
    return lattice.exit_table[walls]


cdef inline Box box_of(const Lattice* lattice, Position position, Index extent) noexcept nogil:
    """Return the shifted positions of a cell and of so many more to its right and below."""
    cdef double u = position.x + lattice.u_shift[position.y & 1]
    cdef double v = position.y + lattice.v_shift[position.x & 1]
    return Box(u, v, u + extent, v + extent)


cdef inline Area area_of(Position position) noexcept nogil:
    return Area(position.x, position.y, position.x + 1, position.y + 1)


cdef inline Area from_user_area(Index x, Index y, Index width, Index height) noexcept nogil:
    return Area(x + 1, y + 1, x + 1 + width, y + 1 + height)


cdef inline Area whole_area(const Lattice* lattice) noexcept nogil:
    return from_user_area(0, 0, lattice.width, lattice.height)


cdef inline Area padded_area(const Lattice* lattice) noexcept nogil:
    return Area(0, 0, lattice.stride, lattice.lines)


cdef inline Area widened(
    const Lattice* lattice, Area area, Index before, Index after
) noexcept nogil:
    """Return an area with more cells on each side, as far as the map goes. It may be empty."""
    return Area(
        max(area.left - before, 1), max(area.top - before, 1),
        min(area.right + after, lattice.width + 1), min(area.bottom + after, lattice.height + 1),
    )


cdef inline Index cell_count(Area area) noexcept nogil:
    return max(area.right - area.left, 0) * max(area.bottom - area.top, 0)


cdef inline bint holds(Area area, Position position) noexcept nogil:
    return area.left <= position.x < area.right and area.top <= position.y < area.bottom
