# Four tiles side by side, one in each lane, and how their g gets there and back.
#
# A *plane* has an item for each cell of the window, row by row. Item `i` holds that cell of all
# four tiles.

from libc.float cimport DBL_MAX
from libc.math cimport INFINITY
from libc.stdint cimport uint64_t

from gridstar._core.map.geometry cimport Position, dx_of, dy_of
from gridstar._core.support.common cimport Index
from gridstar._core.support.lanes cimport (
    LANES, Lanes, gather, gather_two, maximum, minimum, scatter_two, set_lane,
)
from gridstar._core.workspace.tiles cimport SIDE, SPAN, Tile, Tiles, tile_at

cdef enum:
    WINDOW = SPAN * SPAN
    FIRST = SPAN + 1  # Where the tile's own first cell is in a plane.
    HALF_ROW = 5


cdef struct Plane:
    # The margins are never read. They let a pointer to `cells` be shifted by one step.
    Lanes[FIRST] before
    Lanes[WINDOW] cells
    Lanes[FIRST] after


cdef struct Batch:
    int count  # Of the tiles. Lanes that are left over repeat the first.
    Index[LANES] numbers
    Position[LANES] corners
    Tile* tiles[LANES]
    uint64_t[SPAN] walls  # By row. Each cell has four bits, one for each lane.
    Lanes[WINDOW] g

    # The step that arrives at cell `i` in direction `d` costs `costs[d][i]`, times `factors[d][i]`
    # if it is diagonal. An illegal step costs infinity. These point into the planes below.
    const Lanes* costs[8]
    const Lanes* factors[8]
    Plane entry  # What entering each cell costs.
    Plane[2] corner  # The factor for crossing the corner below and right of a cell, each way.
    Plane[8] steps  # Whole costs for each direction, when some rule needs them.
    Plane ones

# Given a bit for some lanes, `maximum(x, HIGHEST[bits])` sets just those to infinity, and
# `minimum(x, LOWEST[bits])` sets them to the lowest finite number.
cdef Lanes[1 << LANES] HIGHEST, LOWEST
cdef uint64_t[1 << HALF_ROW] SPREAD  # Five bits, with three zeros after each.


cdef void make_tables() noexcept:
    cdef int bits, i
    for bits in range(1 << LANES):
        for i in range(LANES):
            set_lane(&HIGHEST[bits], i, INFINITY if bits >> i & 1 else -INFINITY)
            set_lane(&LOWEST[bits], i, -DBL_MAX if bits >> i & 1 else INFINITY)
    for bits in range(1 << HALF_ROW):
        for i in range(HALF_ROW):
            SPREAD[bits] |= (bits >> i & 1) << LANES * i


make_tables()


cdef inline Index offset_of(int direction) noexcept nogil:
    """Return how far a step goes in a plane."""
    return dy_of(direction) * SPAN + dx_of(direction)


cdef inline size_t lanes_at(uint64_t row, Index column) noexcept nogil:
    """Return the set of lanes in which a cell has its bit set, given a row like `Batch.walls`."""
    return row >> LANES * column & (1 << LANES) - 1


cdef inline void load_walls(Batch* batch) noexcept nogil:
    cdef Index row, lane
    cdef uint64_t bits, walls
    for row in range(SPAN):
        walls = 0
        for lane in range(LANES):
            bits = batch.tiles[lane].walls[row]
            bits = SPREAD[bits % (1 << HALF_ROW)] | SPREAD[bits >> HALF_ROW] << LANES * HALF_ROW
            walls |= bits << lane
        batch.walls[row] = walls


cdef inline void load_g(Batch* batch, const Tiles* tiles, bint backward) noexcept nogil:
    """Copy each tile, and the border that its eight neighbours give it."""
    cdef Index row, column
    _load_rows(batch, tiles, -tiles.columns, SIDE - 1, 1, batch.g)
    _load_rows(batch, tiles, 0, 0, SIDE, batch.g + SPAN)
    _load_rows(batch, tiles, tiles.columns, 0, 1, batch.g + WINDOW - SPAN)
    if backward:
        # A backward step pays for the cell that it leaves, so nothing stops it entering a wall.
        # While a wall has the lowest g there is, no step improves it.
        for row in range(SPAN):
            for column in range(SPAN):
                batch.g[row * SPAN + column] = minimum(
                    batch.g[row * SPAN + column], LOWEST[lanes_at(batch.walls[row], column)]
                )


cdef inline void _load_rows(
    const Batch* batch, const Tiles* tiles, Index below, Index first, Index count, Lanes* g
) noexcept nogil:
    """Copy some rows of the tiles that are so many numbers on, and a cell from either side."""
    cdef const double* left[LANES]
    cdef const double* middle[LANES]
    cdef const double* right[LANES]
    cdef Index lane, row, column
    for lane in range(LANES):
        left[lane] = tile_at(tiles, batch.numbers[lane] + below - 1).g
        middle[lane] = tile_at(tiles, batch.numbers[lane] + below).g
        right[lane] = tile_at(tiles, batch.numbers[lane] + below + 1).g
    for row in range(first, first + count):
        g[0], g[SPAN - 1] = gather(left, row * SIDE + SIDE - 1), gather(right, row * SIDE)
        for column in range(0, SIDE, 2):
            gather_two(middle, row * SIDE + column, &g[column + 1], &g[column + 2])
        g += SPAN


cdef inline void store_g(const Batch* batch, bint backward) noexcept nogil:
    cdef double* tiles[LANES]
    cdef Index lane, row, column
    cdef Lanes first, second
    for lane in range(LANES):
        tiles[lane] = batch.tiles[lane].g
    for row in range(1, SIDE + 1):
        for column in range(1, SIDE + 1, 2):
            first, second = batch.g[row * SPAN + column], batch.g[row * SPAN + column + 1]
            if backward:
                first = maximum(first, HIGHEST[lanes_at(batch.walls[row], column)])
                second = maximum(second, HIGHEST[lanes_at(batch.walls[row], column + 1)])
            scatter_two(tiles, (row - 1) * SIDE + column - 1, first, second)
