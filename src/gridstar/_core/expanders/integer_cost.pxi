# Steps with 4 moves or on hexes, where every cost is a small whole number of some unit.
#
# A node is 32 bits, which hold f and the direction that arrived. A step changes the grid distance
# by a unit or by nothing, according to which side of the goal it is on. So f follows from the
# parent's f, and no heuristic is computed. Costs of the form `cost + change in h` are called
# reduced costs, and A* is Dijkstra's algorithm over them.
#
# Uses: expanders/node_stores.pxi

cimport cython
from libc.stdint cimport int8_t, int64_t, uint8_t, uint32_t

from gridstar._core.expanders.dive cimport steer_dive
from gridstar._core.map.geometry cimport Lattice, Position, locate, parity_of
from gridstar._core.map.view cimport MapView, exits_from
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.problem cimport Problem
from gridstar._core.workspace.search cimport Edge, Search, room_for_edges
from gridstar._core.workspace.sparse_nodes cimport Id

cdef int8_t ONE_UNIT = 1


cdef enum WallTest:
    # What tells a kernel which steps are legal, from the quickest to the most general.
    BY_COSTS
    BY_WALL_BYTES
    BY_EXITS


cdef struct IntegerStepper:
    uint32_t* keys
    int64_t key  # The cell's own, without its direction.
    const int8_t* costs
    Index cost_mask
    const uint8_t* walls
    unsigned exits
    Edge* edges


@cython.final
@cython.no_gc
cdef class IntegerCost(InIntegerKeys):
    cdef int64_t least  # The cost that the heuristic gives each step, as a difference in keys.

    cdef inline void start(self, Search* search) noexcept nogil:
        self.least = <int64_t>(8 * search.view.cost_range.least / search.workspace.dense.unit)
        self.least *= search.problem.goal.cell != 0

    cdef int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        cdef MapView view = search.view
        cdef Position goal = search.problem.goal
        cdef bint is_plain = not view.has_own_walls and view.barred == NULL
        cdef IntegerStepper it = IntegerStepper(
            search.workspace.dense.integer_keys, 0, &ONE_UNIT, view.cost_mask, view.wall_bytes, 0,
            room_for_edges(&search.workspace, 6 * count + 1),
        )
        if view.cost_mask:
            it.costs = view.small_costs
        # Every node of a batch has the same f.
        it.key = it.keys[batch[0]] & ~7
        if view.lattice.is_hex:
            step_on_hexes(&it, &view, &search.problem, batch, count, self.least)
        elif search.problem.backward and is_plain:
            step_backward(&it, &view, batch, count, BY_WALL_BYTES)
        elif search.problem.backward:
            step_backward(&it, &view, batch, count, BY_EXITS)
        elif is_plain and view.cost_mask:
            step_on_squares(&it, &view, goal, batch, count, self.least, BY_COSTS)
        else:
            if is_plain:
                step_on_squares(&it, &view, goal, batch, count, self.least, BY_WALL_BYTES)
            else:
                step_on_squares(&it, &view, goal, batch, count, self.least, BY_EXITS)
            if count == 1:
                steer_dive(search, batch[0], it.edges, False)
        search.workspace.edge_count = it.edges - search.workspace.edges
        return 0


cdef inline void step_on_squares(
    IntegerStepper* it, const MapView* view, Position goal, const Id* batch, Index count,
    int64_t least, WallTest test,
) noexcept nogil:
    cdef Index i, stride = view.lattice.stride
    cdef Index mask = it.cost_mask if test == BY_EXITS else -1 if test == BY_COSTS else 0
    cdef int64_t nearer = it.key + least, farther = it.key - least
    cdef Position here
    for i in range(count):
        here = locate(view.lattice, batch[i])
        if test == BY_EXITS:
            it.exits = exits_from(view, here.cell, False)
        enter(it, here.cell + 1, mask, nearer if here.x < goal.x else farther, 0, test)
        enter(it, here.cell - 1, mask, nearer if here.x > goal.x else farther, 2, test)
        enter(it, here.cell + stride, mask, nearer if here.y < goal.y else farther, 1, test)
        enter(it, here.cell - stride, mask, nearer if here.y > goal.y else farther, 3, test)


cdef inline void step_backward(
    IntegerStepper* it, const MapView* view, const Id* batch, Index count, WallTest test
) noexcept nogil:
    """A unit enters the cell that is being expanded, so all four steps cost the same."""
    cdef Index i, cell, stride = view.lattice.stride
    cdef int64_t key
    for i in range(count):
        cell = batch[i]
        key = it.key - 8 * it.costs[cell & it.cost_mask]
        if test == BY_EXITS:
            it.exits = exits_from(view, cell, True)
        offer_key(it, cell + 1, key | barrier(it, cell + 1, 0, test), 0)
        offer_key(it, cell + stride, key | barrier(it, cell + stride, 1, test), 0)
        offer_key(it, cell - 1, key | barrier(it, cell - 1, 2, test), 0)
        offer_key(it, cell - stride, key | barrier(it, cell - stride, 3, test), 0)


cdef inline void step_on_hexes(
    IntegerStepper* it, const MapView* view, const Problem* problem, const Id* batch, Index count,
    int64_t least,
) noexcept nogil:
    """The distance is half the sum of three cube coordinates' sizes, and a step changes two."""
    cdef const Lattice* lattice = view.lattice
    cdef const uint8_t* directions
    cdef Index i, along, across, half = least // 2, goal_along, goal_across
    cdef Index mask = 0 if problem.backward else it.cost_mask
    cdef const int8_t* costs = it.costs
    cdef int64_t key = it.key
    cdef int64_t[3] up, down  # What raising or lowering each coordinate does to the key.
    cdef Position here
    doubled_position(lattice, problem.goal, &goal_along, &goal_across)
    for i in range(count):
        here = locate(lattice, batch[i])
        it.exits = exits_from(view, here.cell, problem.backward)
        directions = lattice.hex_directions[parity_of(lattice, here)]
        doubled_position(lattice, here, &along, &across)
        along, across = along - goal_along, across - goal_across
        up[0], down[0] = half if along < across else -half, half if along > across else -half
        up[1], down[1] = half if along < -across else -half, half if along > -across else -half
        up[2], down[2] = half if across < 0 else -half, half if across > 0 else -half
        if problem.backward:
            it.costs = costs + (here.cell & it.cost_mask)
        enter_hex(it, lattice, here.cell, mask, key + up[0] + up[1], directions[0])
        enter_hex(it, lattice, here.cell, mask, key + up[1] + up[2], directions[1])
        enter_hex(it, lattice, here.cell, mask, key + down[0] + up[2], directions[2])
        enter_hex(it, lattice, here.cell, mask, key + down[0] + down[1], directions[3])
        enter_hex(it, lattice, here.cell, mask, key + down[1] + down[2], directions[4])
        enter_hex(it, lattice, here.cell, mask, key + up[0] + down[2], directions[5])


cdef inline void doubled_position(
    const Lattice* lattice, Position position, Index* along, Index* across
) noexcept nogil:
    """Give a hex's place along its line, in half cells, and which line that is."""
    across[0] = position.y if lattice.shifts_rows else position.x
    along[0] = 2 * (position.x if lattice.shifts_rows else position.y)
    along[0] += (across[0] ^ lattice.shifts_even_lines ^ 1) & 1


cdef inline void enter_hex(
    IntegerStepper* it, const Lattice* lattice, Index cell, Index mask, int64_t key, int direction
) noexcept nogil:
    enter(it, cell + lattice.offsets[direction], mask, key, direction, BY_EXITS)


cdef inline void enter(
    IntegerStepper* it, Index target, Index mask, int64_t key, int direction, WallTest test
) noexcept nogil:
    """A wall's cost is -1. Read as unsigned, that is so much that the key is below 0."""
    key -= 8 * <int64_t><uint32_t>it.costs[target & mask]
    offer_key(it, target, key | barrier(it, target, direction, test), 7 - direction)


cdef inline int64_t barrier(
    const IntegerStepper* it, Index target, int direction, WallTest test
) noexcept nogil:
    """Return 0 for a legal step, and otherwise -1, which is worse than any key."""
    if test == BY_WALL_BYTES:
        return -<int64_t>it.walls[target]
    return <int64_t>(it.exits >> direction & 1) - 1 if test == BY_EXITS else 0


cdef inline void offer_key(IntegerStepper* it, Index target, int64_t key, int code) noexcept nogil:
    """Of equally good ways the highest code stays, and straight steps have the highest."""
    cdef int64_t known = it.keys[target]
    it.edges[0] = target
    it.edges += key > known
    it.keys[target] = max(key | code, known)
