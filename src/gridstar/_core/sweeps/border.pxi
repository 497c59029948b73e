# Opens the neighbouring tiles that a settled batch can improve. Only here is the heuristic needed.
#
# Uses: sweeps/batch.pxi

from libc.math cimport INFINITY

from gridstar._core.heuristics.cheap_steps cimport raised_bound
from gridstar._core.heuristics.heuristic cimport CHEAP_STEPS, LANDMARKS, ZERO
from gridstar._core.heuristics.landmark_bound cimport landmark_bound
from gridstar._core.heuristics.waypoints cimport Waypoint, Waypoints
from gridstar._core.map.geometry cimport SOUTH_EAST, Lattice, Position, box_of, dx_of, dy_of
from gridstar._core.support.common cimport Index, lowest_bit
from gridstar._core.support.kd_tree cimport Box
from gridstar._core.support.lanes cimport (
    LANES, Lanes, add, get_lane, in_each_lane, lanes_less, lanes_of, maximum, minimum, multiply,
    subtract,
)
from gridstar._core.sweeps.frontier cimport open_tile
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.tiles cimport SIDE, SPAN


cdef struct Border:
    # The cells of the window that belong to one neighbour: eight along a side, or one at a corner.
    Index count
    Index column, row, across, down  # Where the first is, and how far each is from the last.
    Lanes[SIDE] g  # What a step from the batch would give them, or infinity if that is no better.
    Lanes[SIDE] h


cdef inline int open_neighbour(
    Batch* batch, Search* search, int direction, bint has_diagonals
) except -1 nogil:
    """Open the tile that lies in one direction from each of the batch's, if it can be improved."""
    cdef Index dx = dx_of(direction), dy = dy_of(direction), k
    cdef Border border
    border.count, border.across, border.down = 1 if dx and dy else SIDE, not dx, not dy
    border.column, border.row = 0 if dx < 0 else 1 + SIDE * dx, 0 if dy < 0 else 1 + SIDE * dy
    cdef Lanes least_g = step_into(&border, batch, direction, has_diagonals), least_f = least_g
    cdef unsigned lanes = lanes_less(least_g, in_each_lane(INFINITY)) & (1 << batch.count) - 1
    if lanes and search.heuristic.kind != ZERO:
        bound_distances(&border, batch, search.view.lattice, &search.heuristic.waypoints)
        least_f = in_each_lane(INFINITY)
        for k in range(border.count):
            least_f = minimum(least_f, add(border.g[k], border.h[k]))

    cdef int lane
    cdef double f
    while lanes:
        lane, lanes = lowest_bit(lanes), lanes & (lanes - 1)
        f = get_lane(&least_f, lane)
        if search.heuristic.kind in (LANDMARKS, CHEAP_STEPS):
            f = least_f_by_cell(&border, batch.corners[lane], lane, search)
        open_tile(
            search, batch.numbers[lane] + dy * search.tiles.columns + dx, f,
            f - get_lane(&least_g, lane),
        )
    return 0


cdef inline Lanes step_into(
    Border* border, const Batch* batch, int direction, bint has_diagonals
) noexcept nogil:
    """Fill in the border's g, and return the least."""
    cdef Lanes g, least = in_each_lane(INFINITY)
    cdef Index i, k
    for k in range(border.count):
        i = (border.row + k * border.down) * SPAN + border.column + k * border.across
        g = arrive(batch, i, direction)
        if has_diagonals and direction < SOUTH_EAST:
            g = minimum(g, arrive(batch, i, SOUTH_EAST + direction))
            g = minimum(g, arrive(batch, i, SOUTH_EAST + (direction + 3) % 4))
        border.g[k] = maximum(g, HIGHEST[lanes_less(g, batch.g[i]) ^ (1 << LANES) - 1])
        least = minimum(least, border.g[k])
    return least


cdef inline Lanes arrive(const Batch* batch, Index i, int direction) noexcept nogil:
    """Return the g that a cell would get from a step in some direction."""
    cdef Lanes cost = batch.costs[direction][i]
    if direction >= SOUTH_EAST:
        cost = multiply(cost, batch.factors[direction][i])
    return add(batch.g[i - offset_of(direction)], cost)


cdef inline void bound_distances(
    Border* border, const Batch* batch, const Lattice* lattice, const Waypoints* ways
) noexcept nogil:
    """Fill in the border's h with the `distance_bound` of each cell."""
    cdef const Position* at = &batch.corners[0]
    cdef Lanes x = lanes_of(at[0].x, at[1].x, at[2].x, at[3].x)
    cdef Lanes y = lanes_of(at[0].y, at[1].y, at[2].y, at[3].y)
    cdef Lanes p = in_each_lane(ways.metric.p), q = in_each_lane(ways.metric.q)
    cdef Lanes du, dv, h, zero = in_each_lane(0), scale = in_each_lane(ways.scale)
    cdef const Waypoint* way
    cdef Box cell
    cdef Index i, k, column, row
    for i in range(ways.count):
        way = &ways.items[i]
        for k in range(border.count):
            column, row = border.column + k * border.across, border.row + k * border.down
            cell = box_of(lattice, Position(0, column - 1, row - 1), 0)  # From the tile's corner.
            du = gap_to(add(x, in_each_lane(cell.left)), way.box.left, way.box.right)
            dv = gap_to(add(y, in_each_lane(cell.top)), way.box.top, way.box.bottom)
            h = maximum(add(du, multiply(p, dv)), add(multiply(q, du), dv))
            h = maximum(add(multiply(scale, h), in_each_lane(way.onward)), zero)
            border.h[k] = minimum(border.h[k], h) if i else h


cdef inline Lanes gap_to(Lanes place, double low, double high) noexcept nogil:
    """Return how far a number is outside a range."""
    return subtract(maximum(in_each_lane(low), place), minimum(in_each_lane(high), place))


cdef inline double least_f_by_cell(
    const Border* border, Position corner, int lane, const Search* search
) noexcept nogil:
    """Use a bound that improves on the distance, but does not suit vectors."""
    cdef Index k, stride = search.view.lattice.stride
    cdef Index cell = corner.cell + (border.row - 1) * stride + border.column - 1
    cdef double h, least = INFINITY
    for k in range(border.count):
        h = get_lane(&border.h[k], lane)
        if search.heuristic.kind == LANDMARKS:
            h = max(h, landmark_bound(&search.heuristic.bound, &search.view, cell))
        else:
            h = raised_bound(&search.heuristic.savings, h)
        least = min(least, get_lane(&border.g[k], lane) + h)
        cell += border.down * stride + border.across
    return least
