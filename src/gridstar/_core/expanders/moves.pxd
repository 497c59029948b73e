# Expands a node one move at a time, under every rule that a map and a query can have.

from libc.math cimport fabs

from gridstar._core.map.bitmap cimport around, has
from gridstar._core.map.geometry cimport (
    NO_DIRECTION, Lattice, Position, direction_of, locate, open_exits, parity_of, steps_back,
)
from gridstar._core.map.view cimport MapView, entry_cost, exits_from, unfenced
from gridstar._core.support.common cimport Index, lowest_bit, unlikely
from gridstar._core.support.hash_table cimport HashTable, Item, add_item, first_item, next_item
from gridstar._core.workspace.sparse_nodes cimport (
    DIRECTION, Id, Node, claim, low_part, node_at, state_of,
)
from gridstar._core.workspace.dense_nodes cimport DenseNodes, fill_round
from gridstar._core.workspace.plan cimport DENSE
from gridstar._core.workspace.precise cimport STEP_TOLERANCE, PreciseCost, difference, precise_sum
from gridstar._core.workspace.problem cimport Problem, State, axis_count
from gridstar._core.workspace.reached cimport g_of
from gridstar._core.workspace.search cimport Edge, Search, add_edge, edge_to, improve, relax


cdef struct Move:
    Id parent
    PreciseCost g  # The parent's.
    Index target
    unsigned axis
    int direction
    double cost, turn_cost


cdef inline int expand_moves(Search* search, Id id) except -1 nogil:
    cdef const MapView* view = &search.view
    cdef const Problem* problem = &search.problem
    cdef State state = state_of(search.workspace.sparse, id) if search.plan.nodes != DENSE else id
    cdef Position here = locate(view.lattice, state >> problem.axis_bits)
    cdef unsigned axis_mask = (1 << problem.axis_bits) - 1
    cdef unsigned exits = exits_from(view, here.cell, problem.backward)
    cdef int parity = parity_of(view.lattice, here)
    cdef Move move
    if not problem.backward and _is_dead_end(search, here.cell):
        return 0
    if problem.backward and problem.start and has(&view.walls, problem.start):
        exits |= _exit_to_start(search, here)

    if search.plan.nodes != DENSE and view.barred == NULL and not problem.turn_cost:
        exits &= ~steps_back(node_at(search.workspace.sparse, id).mark & DIRECTION)

    move.parent, move.g = id, PreciseCost(g_of(search, id), 0)
    if search.plan.precise:
        move.g.low = low_part(node_at(search.workspace.sparse, id))[0]
    while exits:
        move.direction = lowest_bit(exits)
        exits &= exits - 1
        move.target = here.cell + view.lattice.offsets[move.direction]
        move.axis = view.lattice.axes[parity][move.direction] & axis_mask
        move.cost = _step_cost(search, here.cell, move.target, move.direction)
        move.turn_cost = problem.turn_cost * (move.axis != state & axis_mask)
        _take(search, &move)
    return 0 if view.portals == NULL else _take_portals(search, here.cell, &move)


cdef inline int _take_portals(Search* search, Index cell, Move* move) except -1 nogil:
    cdef const HashTable* table = &search.view.portals.departures
    if search.problem.backward:
        table = &search.view.portals.arrivals
    cdef const Item* portal = first_item(table, cell)
    cdef unsigned axis
    move.direction, move.turn_cost = NO_DIRECTION, 0
    while portal != NULL:
        move.target, move.cost = portal.target, portal.cost
        if not has(&search.view.walls, move.target) or (
            search.problem.backward and move.target == search.problem.start
        ):
            # A portal clears the direction, which is to arrive along every axis.
            for axis in range(axis_count(&search.problem, search.view.lattice)):
                move.axis = axis
                _take(search, move)
        portal = next_item(table, portal)
    return 0


cdef inline bint _is_dead_end(Search* search, Index cell) noexcept nogil:
    if search.view.dead_ends == NULL or cell == search.problem.start:
        return False
    return first_item(search.view.dead_ends, cell) != NULL


cdef inline unsigned _exit_to_start(Search* search, Position here) noexcept nogil:
    """Return the direction back to a start that is a wall, if the unit can step from it to here."""
    cdef const Lattice* lattice = search.view.lattice
    cdef Position start = locate(lattice, search.problem.start)
    cdef Index dx = start.x - here.x, dy = start.y - here.y
    if not (-1 <= dx <= 1 and -1 <= dy <= 1):
        return 0
    cdef unsigned walls = around(&search.view.walls, here.cell) & ~(1 << (4 + dx + 3 * dy))
    cdef unsigned exits = open_exits(lattice, here.cell, walls) & 1 << direction_of(dx, dy)
    return unfenced(&search.view, here.cell, exits, True)


cdef inline double _step_cost(
    Search* search, Index cell, Index target, int direction
) noexcept nogil:
    # Going backward, the cell that a unit enters is the one being expanded.
    cdef double cost = entry_cost(&search.view, cell if search.problem.backward else target)
    cdef double factor = search.view.lattice.factors[direction]
    if unlikely(search.problem.symmetrised):
        return symmetrised_cost(entry_cost(&search.view, cell), cost, factor)
    return cost * factor


cdef inline double symmetrised_cost(double left, double entered, double factor) noexcept nogil:
    """Return at most a step's cost, such that its two ways differ as those of a straight step do.

    A walk then costs the same both ways, but for its end cells, and so a landmark bounds both.
    """
    return factor * min(left, entered) + max(entered - left, 0.0)


cdef inline int _take(Search* search, const Move* move) except -1 nogil:
    cdef double g = move.g.high + move.cost + move.turn_cost
    if g > search.problem.cost_limit:
        return 0
    if search.problem.backward and _is_dead_end(search, move.target):
        return 0
    if search.plan.nodes == DENSE:
        return _relax_dense(search, move, g)
    cdef Id id = claim(search.workspace.sparse, move.target << search.problem.axis_bits | move.axis)
    cdef Node* node = node_at(search.workspace.sparse, id)
    cdef Edge edge = edge_to(id, move.parent)
    if unlikely(search.plan.precise or search.plan.prefers_straight):
        return _relax_with_care(search, node, edge, move)
    return relax(search, node, edge, g, move.direction)


cdef inline int _relax_dense(Search* search, const Move* move, double g) except -1 nogil:
    cdef DenseNodes* nodes = &search.workspace.dense
    fill_round(nodes, move.target, search.view.lattice.stride, 0)
    if g + fabs(g) * search.plan.tolerance >= nodes.g[move.target]:
        return 0
    nodes.g[move.target] = g
    if move.direction == NO_DIRECTION and not search.problem.backward:  # A field needs no parents.
        add_item(&nodes.portal_parents, move.target, move.parent, 0)
    return add_edge(&search.workspace, edge_to(move.target, move.direction))


cdef inline int _relax_with_care(
    Search* search, Node* node, Edge edge, const Move* move
) except -1 nogil:
    """Do as `relax` does, for a plan that is precise or that prefers straight steps."""
    cdef PreciseCost g = PreciseCost(move.g.high + move.cost + move.turn_cost, 0)
    cdef PreciseCost known = PreciseCost(node.g, 0)
    cdef double gain, slack = STEP_TOLERANCE * search.view.cost_range.least
    cdef bint straightens = move.direction < 4 <= node.mark & DIRECTION < NO_DIRECTION
    if search.plan.precise:
        g, known.low = precise_sum(
            precise_sum(move.g, move.cost), move.turn_cost
        ), low_part(node)[0]
    if node.mark >= search.workspace.sparse.generation:
        gain, slack = difference(known, g), min(fabs(g.high) * search.plan.tolerance, slack)
        if not (gain > slack or (gain == 0 and straightens and search.plan.prefers_straight)):
            return 0
    if search.plan.precise:
        low_part(node)[0] = g.low
    return improve(&search.workspace, node, edge, g.high, move.direction)
