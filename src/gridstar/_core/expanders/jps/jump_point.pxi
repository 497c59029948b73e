# Jump point search (Harabor and Grastien), for ground of one cost.
#
# Of the many equally cheap paths, only the one that takes its *leading* steps as early as it can is
# searched: diagonal ones with 8 moves, vertical ones with 4. Such a path goes back from a straight
# run to leading steps only at the corner of a wall, so no other cell needs a node. A *sweep* walks
# in a leading direction, and from each of its cells *scans* two lines for those corners.
# In the paper's terms, a corner is a cell with a forced neighbour.
#
# With a turn cost there are no leading steps: a node sweeps straight on, and scans to both sides.
#
# That holds where the ground is regular. A jump ends on any break, such as a cell beside a fence or
# a swamp, and goes on from there by single moves.
#
# Uses: expanders/general.pxi

cimport cython

from gridstar._core.expanders.jps.jumps cimport (
    Jumper, jump_straight, sweep_column, sweep_diagonal, sweep_turning,
)
from gridstar._core.map.bitmap cimport around, has
from gridstar._core.map.features cimport DIAGONALS, EXTRA_COSTS, OWN_WALLS, TERRAIN
from gridstar._core.map.geometry cimport (
    EAST, NO_DIRECTION, NORTH, SOUTH, SOUTH_EAST, WEST, by_column, locate,
)
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.nodes cimport Id, Node
from gridstar._core.workspace.search cimport Search


@cython.final
@cython.no_gc
cdef class JumpPoint:
    """Follows each direction that pruning leaves, as far as the next jump point."""

    cdef inline Node* node(self, const Search* search, Id id) noexcept nogil:
        return search.nodes.items + id

    cdef inline Index cell(self, const Search* search, Id id) noexcept nogil:
        return search.nodes.states.items[id] >> search.view.axis_bits

    cdef inline double g(self, const Search* search, Id id) noexcept nogil:
        return search.nodes.items[id].g

    cdef int expand(self, Search* search, const Id* batch, Index count) except -1 nogil:
        if search.view.axis_bits:
            return jump_from_each(search, batch, count, 1)
        return jump_from_each(search, batch, count, 0)


cdef inline int jump_from_each(
    Search* search, const Id* batch, Index count, int axis_bits
) except -1 nogil:
    cdef const MapView* view = &search.view
    cdef Index i, state
    cdef int arrival, both_ways
    cdef Jumper it
    it.search, it.axis_bits, it.step = search, axis_bits, view.cost_range.usual
    it.goal_by_column = by_column(view.lattice, search.problem.goal)
    it.has_breaks = view.break_count != 0
    it.breaks = view.breaks if it.has_breaks else view.walls
    for i in range(count):
        state = search.nodes.states.items[batch[i]]
        arrival = search.nodes.items[batch[i]].direction
        if it.has_breaks and has(&it.breaks, state >> axis_bits):
            expand_moves(search, batch[i], steps_back(view, arrival))
            continue
        it.parent, it.here = batch[i], locate(view.lattice, state >> axis_bits)
        it.here_by_column = by_column(view.lattice, it.here)
        it.g = search.nodes.items[it.parent].g
        if axis_bits:
            # With no direction of arrival, it may go both ways along its axis.
            both_ways = (1 << EAST | 1 << WEST) << (state & 1)
            jump_turning(&it, both_ways if arrival == NO_DIRECTION else 1 << arrival)
        elif view.lattice.directions == 4:
            jump_4(&it, view.pruning.successors[arrival][around(&view.walls, it.here.cell)])
        else:
            jump_8(&it, view.pruning.successors[arrival][around(&view.walls, it.here.cell)])
    return 0


cdef inline unsigned steps_back(const MapView* view, int arrival) noexcept nogil:
    """Return the directions to the cell that a step came from, and to the two beside both.

    Where only the cell entered sets a step's cost, that cell has a cheaper way to each.
    """
    cdef int back = arrival ^ 2
    if arrival == NO_DIRECTION or view.features & ~(DIAGONALS | TERRAIN | OWN_WALLS | EXTRA_COSTS):
        return 0
    if back < SOUTH_EAST:
        return 1 << back | 1 << SOUTH_EAST + back | 1 << SOUTH_EAST + (back + 3) % 4
    return 1 << back | 1 << back % 4 | 1 << (back + 1) % 4


cdef inline int jump_4(const Jumper* it, unsigned directions) except -1 nogil:
    if directions & 1 << EAST:
        jump_straight(it, EAST)
    if directions & 1 << SOUTH:
        sweep_column(it, SOUTH)
    if directions & 1 << WEST:
        jump_straight(it, WEST)
    if directions & 1 << NORTH:
        sweep_column(it, NORTH)
    return 0


cdef inline int jump_8(const Jumper* it, unsigned directions) except -1 nogil:
    if directions & 1 << EAST:
        jump_straight(it, EAST)
    if directions & 1 << SOUTH:
        jump_straight(it, SOUTH)
    if directions & 1 << WEST:
        jump_straight(it, WEST)
    if directions & 1 << NORTH:
        jump_straight(it, NORTH)
    if directions & 1 << 4:
        sweep_diagonal(it, 4)
    if directions & 1 << 5:
        sweep_diagonal(it, 5)
    if directions & 1 << 6:
        sweep_diagonal(it, 6)
    if directions & 1 << 7:
        sweep_diagonal(it, 7)
    return 0


cdef inline int jump_turning(const Jumper* it, unsigned directions) except -1 nogil:
    if directions & 1 << EAST:
        sweep_turning(it, EAST)
    if directions & 1 << SOUTH:
        sweep_turning(it, SOUTH)
    if directions & 1 << WEST:
        sweep_turning(it, WEST)
    if directions & 1 << NORTH:
        sweep_turning(it, NORTH)
    return 0
