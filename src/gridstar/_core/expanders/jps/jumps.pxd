# The jumps themselves: a scan along a line, and the sweeps that scan from each of their cells.
#
# Callers give each direction as a constant, so the compiler makes a lean copy for each.

from libc.stdint cimport uint8_t, uint64_t

from gridstar._core.expanders.jps.diagonal_walk cimport DiagonalWalk, walk_diagonal
from gridstar._core.expanders.jps.scans cimport MAX_RUN, Line, clear_run, scan
from gridstar._core.map.bitmap cimport Bitmap
from gridstar._core.map.geometry cimport (
    EAST, NORTH, SOUTH, WEST, Position, by_column, dx_of, dy_of,
)
from gridstar._core.map.jump_index cimport useful_scans
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, bit_at, load_word, lowest_bit, unlikely
from gridstar._core.workspace.nodes cimport Id, Nodes, claim_hashed
from gridstar._core.workspace.search cimport Edge, Search, relax

cdef enum:
    # A sweep goes this far past its steps towards the goal, and half a step more for each
    # expansion so far. So a short query on a large open map does little work.
    FIRST_OVERSHOOT = 3
    MAX_OVERSHOOT = 103


cdef struct Jumper:
    Search* search
    Bitmap breaks  # Where there are none, the walls stand in, since a scan reads those anyway.
    bint has_breaks
    Index goal_by_column
    double step
    int axis_bits  # As in the view.

    # The node that is being expanded.
    Id parent
    Position here
    Index here_by_column
    double g


cdef struct Spot:
    # A cell on a jump, by its number in each plane of a bitmap, and the cost of getting there.
    Index cell, by_column
    double g


cdef inline int jump_straight(const Jumper* it, int direction) except -1 nogil:
    return _scan_from(it, _spot(it, direction, 0), direction)


cdef inline int sweep_column(const Jumper* it, int direction) except -1 nogil:
    """Take the leading steps of 4 moves."""
    cdef Position goal = it.search.problem.goal
    cdef Index to_row = (goal.y - it.here.y) * dy_of(direction)
    cdef Index most = to_row if it.here.x == goal.x and to_row > 0 else _sweep_limit(it, to_row)
    if it.has_breaks:
        most = min(most, 1 + clear_run(it.breaks.columns, it.here_by_column, direction, MAX_RUN))
    return _sweep_straight(it, direction, 1, most, 0)


cdef inline int sweep_turning(const Jumper* it, int direction) except -1 nogil:
    """Go straight on to the next corner, paying for a turn at each cell on the way.

    A leg of a path can slide towards the next leg at no cost, until a wall holds it. So some
    cheapest path has a corner on every leg but its first and its last.
    """
    cdef Position goal = it.search.problem.goal
    cdef Index towards = (goal.x - it.here.x) * dx_of(direction)
    towards += (goal.y - it.here.y) * dy_of(direction)
    cdef Index most = scan(_line(it, _spot(it, direction, 0), direction), direction, False)
    most = min(most or MAX_RUN, _sweep_limit(it, towards))
    return _sweep_straight(it, direction, 0, most, it.search.view.turn_cost)


cdef inline int _sweep_straight(
    const Jumper* it, int direction, Index first, Index most, double turn_cost
) except -1 nogil:
    """Sweep up to a word of cells at once, and scan from those where that is useful."""
    cdef const MapView* view = &it.search.view
    cdef bint is_vertical = direction & 1
    cdef const uint8_t* walls = view.walls.columns if is_vertical else view.walls.rows
    cdef Index bit = it.here_by_column if is_vertical else it.here.cell
    cdef Index way = 1 - (direction & 2), steps, low
    cdef int side
    cdef uint64_t scans
    cdef Spot spot
    most = min(most, MAX_RUN)
    cdef Index length = clear_run(walls, bit, direction, most)
    cdef Index last = length - (length == most)  # A node does its own scans.
    low = first if way > 0 else -last
    cdef uint64_t unindexed = _unindexed_lines(it, is_vertical, low)
    for side in range(not is_vertical, 4, 2):
        scans = bit_at(last + 1 - first) - 1
        if view.jump_index.planes != NULL:
            scans &= useful_scans(&view.jump_index, side, bit + low) | unindexed
        while scans:
            steps, scans = (low + lowest_bit(scans)) * way, scans & (scans - 1)
            spot = _spot(it, direction, steps)
            spot.g += turn_cost
            _scan_from(it, spot, side)
    return _land(it, _spot(it, direction, length), direction) if length == most else 0


cdef inline int sweep_diagonal(const Jumper* it, int direction) except -1 nogil:
    """Take the leading steps of 8 moves."""
    cdef Position goal = it.search.problem.goal
    cdef Index dx = dx_of(direction), dy = dy_of(direction), steps
    cdef Index to_column = (goal.x - it.here.x) * dx, to_row = (goal.y - it.here.y) * dy
    cdef Index towards = min(to_column, to_row)
    cdef Index most = towards if to_row == to_column > 0 else _sweep_limit(it, towards)
    cdef DiagonalWalk walk = walk_diagonal(&it.search.view, &it.breaks, it.here, direction, most)
    cdef Index last = walk.steps - walk.lands
    cdef Index left = 1 if dx > 0 else -last, top = 1 if dy > 0 else -last
    cdef uint64_t rows = walk.rows >> walk.row_bit + top | _unindexed_lines(it, True, top)
    cdef uint64_t columns = walk.columns >> walk.column_bit + left
    columns |= _unindexed_lines(it, False, left)
    rows, columns = rows & bit_at(last) - 1, columns & bit_at(last) - 1
    while rows:
        steps, rows = (top + lowest_bit(rows)) * dy, rows & (rows - 1)
        _scan_from(it, _spot(it, direction, steps), EAST if dx > 0 else WEST)
    while columns:
        steps, columns = (left + lowest_bit(columns)) * dx, columns & (columns - 1)
        _scan_from(it, _spot(it, direction, steps), SOUTH if dy > 0 else NORTH)
    return _land(it, _spot(it, direction, walk.steps), direction) if walk.lands else 0


cdef inline Index _sweep_limit(const Jumper* it, Index towards_goal) noexcept nogil:
    """Steps towards the goal keep f. After some others, the rest of a sweep can wait its turn."""
    cdef Index overshoot = FIRST_OVERSHOOT + (it.search.expansions >> 1)
    return max(towards_goal, 0) + min(overshoot, MAX_OVERSHOOT)


cdef inline uint64_t _unindexed_lines(const Jumper* it, bint rows, Index offset) noexcept nogil:
    """Return the rows or columns, from one near the node on, that the jump index cannot judge."""
    cdef const MapView* view = &it.search.view
    cdef const uint8_t* changed
    cdef Position goal = it.search.problem.goal
    cdef Index first = (it.here.y if rows else it.here.x) + offset
    cdef size_t to_goal = (goal.y if rows else goal.x) - first
    cdef uint64_t lines = bit_at(to_goal) * (to_goal < 64)
    if unlikely(view.changed != NULL):
        changed = view.changed.rows if rows else view.changed.columns
        lines |= load_word(changed + (first >> 3)) >> (first & 7)
    return ~<uint64_t>0 if view.jump_index.planes == NULL else lines


cdef inline Spot _spot(const Jumper* it, int direction, Index steps) noexcept nogil:
    """Return the cell that is so many steps from the node."""
    return _moved(it, Spot(it.here.cell, it.here_by_column, it.g), direction, steps)


cdef inline Spot _moved(const Jumper* it, Spot spot, int direction, Index steps) noexcept nogil:
    cdef Index dx = dx_of(direction), dy = dy_of(direction)
    if direction >= 4:
        spot.g += steps * (it.step * it.search.view.lattice.factors[direction])
    else:
        spot.g += steps * it.step
    spot.cell += steps * (dy * it.search.view.lattice.stride + dx)
    spot.by_column += steps * (dx * it.search.view.lattice.lines + dy)
    return spot


cdef inline Line _line(const Jumper* it, Spot spot, int direction) noexcept nogil:
    cdef const Bitmap* walls = &it.search.view.walls
    if direction & 1:
        return Line(
            walls.columns, it.breaks.columns, walls.column_pitch, spot.by_column, it.goal_by_column
        )
    return Line(walls.rows, it.breaks.rows, walls.row_pitch, spot.cell, it.search.problem.goal.cell)


cdef inline int _scan_from(const Jumper* it, Spot spot, int direction) except -1 nogil:
    cdef bint cuts_corners = it.search.view.lattice.cuts_corners
    cdef Index steps = scan(_line(it, spot, direction), direction, cuts_corners)
    return _land(it, _moved(it, spot, direction, steps), direction) if steps else 0


cdef inline int _land(const Jumper* it, Spot spot, int direction) except -1 nogil:
    """Make a jump point. With a turn cost, a cell has one for each axis."""
    cdef Nodes* nodes = &it.search.nodes
    cdef Id id = claim_hashed(nodes, spot.cell << it.axis_bits | direction & it.axis_bits)
    return relax(it.search, nodes.items + id, Edge(id, it.parent), spot.g, direction)
