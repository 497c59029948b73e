# The model's `Geometry` and `MoveRules` in C: where cells are, and which moves join them.

from libc.math cimport INFINITY
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from gridstar._core.support.common cimport Index, highest_bit
from gridstar._core.support.kd_tree cimport Box, Metric

cdef enum:
    # The model's `DIRECTIONS`. Diagonal `4 + d` lies between `d` and `(d + 1) & 3`.
    EAST = 0
    SOUTH = 1
    WEST = 2
    NORTH = 3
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
    # For a set of four straight or four diagonal directions: their factors, infinite if absent.
    double[2][16][4] factors_of
    int directions  # 4 or 8. Hexes have 8, of which the exit table allows six.
    bint is_hex, cuts_corners, may_stray
    int shifts_rows, shifts_columns
    uint8_t[1024] exit_table
    uint8_t[2][8] axes  # By parity and direction: the line that a step runs along.
    int axis_count
    bint shifts_even_lines
    # By parity: on hexes, the direction forward along a line, and then the others in turn.
    uint8_t[2][6] hex_directions
    double[2] u_shift, v_shift  # From x and y to the shifted position that the metrics measure.
    Metric steps, walk  # The fewest steps, and the cost over cells of cost 1.


cdef inline int dx_of(int direction) noexcept nogil:
    """These three read a table with a hex digit for each entry, from the right."""
    return (0x20021012U >> 4 * direction & 3) - 1


cdef inline int dy_of(int direction) noexcept nogil:
    return (0x00220121U >> 4 * direction & 3) - 1


cdef inline int direction_of(int dx, int dy) noexcept nogil:
    return 0x415082736ULL >> 4 * (4 + dx + 3 * dy) & 15


cdef inline unsigned steps_back(int arrival) noexcept nogil:
    """Return the directions to the cell that a step came from, and to the two beside both.

    Unless a fence bars it, that cell has a cheaper way to each.
    """
    return 0x2613894C3291C864ULL >> 8 * arrival & 255 if arrival < NO_DIRECTION else 0


cdef inline int init_lattice(Lattice* lattice, geometry) except -1:
    cdef int direction, parity, exits
    cdef Index stride = geometry.stride
    rules = geometry.rules
    lattice.width, lattice.height, lattice.size = geometry.width, geometry.height, geometry.size
    lattice.stride, lattice.lines = stride, lattice.size // stride
    lattice.reciprocal_shift = 32 + highest_bit(stride)
    lattice.reciprocal = (<uint64_t>1 << lattice.reciprocal_shift) // stride + 1
    for direction in range(8):
        lattice.offsets[direction] = dy_of(direction) * stride + dx_of(direction)
        lattice.factors[direction] = 1.0 if direction < 4 else rules.diagonal
        for exits in range(16):
            lattice.factors_of[direction >> 2][exits][direction & 3] = (
                lattice.factors[direction] if exits >> (direction & 3) & 1 else INFINITY
            )
    lattice.directions = 4 if rules.moves == 4 else 8
    lattice.is_hex, lattice.may_stray = rules.is_hex, rules.may_stray
    lattice.cuts_corners = rules.moves == 8 and rules.walls_beside > 0
    lattice.shifts_rows, lattice.shifts_columns = rules.shifts_rows, rules.shifts_columns
    memcpy(lattice.exit_table, <const char*>rules.exits, sizeof(lattice.exit_table))
    for parity in range(2):
        for direction, heading in rules.headings[parity].items():
            lattice.axes[parity][direction] = heading // 2
        lattice.u_shift[parity] = rules.row_shift[1 - parity] - 1
        lattice.v_shift[parity] = rules.column_shift[1 - parity] - 1
        if lattice.is_hex:
            _list_hex_directions(
                lattice, parity, (rules.row_shift[parity] or rules.column_shift[parity]) > 0
            )
    lattice.shifts_even_lines = (rules.row_shift[0] or rules.column_shift[0]) > 0
    lattice.axis_count = len(rules.headings[0]) // 2
    lattice.steps.p, lattice.steps.q = rules.step_weights
    lattice.walk.p, lattice.walk.q = rules.walk_weights
    return 0


cdef inline void _list_hex_directions(Lattice* lattice, int parity, bint shifted) noexcept:
    cdef int[6] along = [1, shifted, shifted - 1, -1, shifted - 1, shifted]
    cdef int[6] across = [0, 1, 1, 0, -1, -1]
    cdef int i
    for i in range(6):
        if lattice.shifts_rows:
            lattice.hex_directions[parity][i] = direction_of(along[i], across[i])
        else:
            lattice.hex_directions[parity][i] = direction_of(across[i], along[i])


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
