# Takes every step from a batch of dense nodes, with no branch that depends on the map.
#
# Uses: expanders/general.pxi

from libc.math cimport INFINITY, fabs
from libc.stdint cimport uint32_t

from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport Lattice
from gridstar._core.map.view cimport exits_from
from gridstar._core.support.common cimport Index, unlikely
from gridstar._core.workspace.nodes cimport Id, Node
from gridstar._core.workspace.search cimport Edge, Search, room_for_edges

cdef double[2] FLOORS = [-INFINITY, INFINITY]  # The least that g is: if current, and if stale.


cdef struct Stepper:
    # What the steps from one node read, in a form that the compiler keeps in registers.
    Id id
    Index first, across, down  # The first id of its cell, and from there to the next cells'.
    Node* nodes
    const double* cost
    Index cost_across, cost_down  # To the cost of the cell that a unit enters.
    double g, slack
    const double* turn_costs  # By the axis of the step.
    uint32_t generation
    Edge* improved


cdef inline int take_steps(Search* search, Id* batch, Index count, bint turns) except -1 nogil:
    """`turns` is a constant, so the compiler drops what the other case needs."""
    cdef Stepper it
    cdef const Lattice* lattice = search.view.lattice
    cdef int axis_bits = search.problem.axis_bits if turns else 0
    cdef Index i, cell, cost_mask = search.view.cost_mask
    cdef const double* factors
    cdef double[7] turn_costs  # Free in the middle, where each node's own axis is lined up.
    cdef unsigned exits
    if unlikely(search.plan.checks_stops):
        count = expand_stops(search, batch, count)
    it.nodes, it.generation = search.workspace.nodes.items, search.workspace.nodes.generation
    it.across, it.down = 1 << axis_bits, lattice.stride << axis_bits
    # Going backward, the cell that a unit enters is the one being expanded.
    it.cost_across = 1 if cost_mask and not search.problem.backward else 0
    it.cost_down = it.cost_across * lattice.stride
    it.improved = room_for_edges(&search.workspace, 8 * count + 1)
    for i in range(7):
        turn_costs[i] = 0 if i == 3 else search.problem.turn_cost

    for i in range(count):
        it.id, cell = batch[i], batch[i] >> axis_bits
        it.first, it.cost = cell << axis_bits, search.view.costs + (cell & cost_mask)
        it.g = it.nodes[it.id].g
        it.slack = fabs(it.g) * search.plan.tolerance
        it.turn_costs = &turn_costs[3 - (it.id - it.first)]
        exits = exits_from(&search.view, cell, search.problem.backward)
        factors = lattice.factors_of[0][exits & 15]
        try_step(&it, turns, 1, 0, 0, factors[0])
        try_step(&it, turns, 0, 1, 1, factors[1])
        try_step(&it, turns, -1, 0, 0, factors[2])
        try_step(&it, turns, 0, -1, 1, factors[3])
        if lattice.directions == 8:
            factors = lattice.factors_of[1][exits >> 4]
            try_step(&it, turns, 1, 1, 2, factors[0])
            try_step(&it, turns, -1, 1, 3, factors[1])
            try_step(&it, turns, -1, -1, 2, factors[2])
            try_step(&it, turns, 1, -1, 3, factors[3])
    search.workspace.improved_count = it.improved - search.workspace.improved
    return 0


cdef inline void try_step(
    Stepper* it, bint turns, int dx, int dy, int axis, double factor
) noexcept nogil:
    """Do as `relax` does, but with no branch: which steps improve is unpredictable."""
    cdef Index id = it.first + dy * it.down + dx * it.across
    cdef double g = it.g + factor * it.cost[dy * it.cost_down + dx * it.cost_across]
    if turns:
        id, g = id + axis, g + it.turn_costs[axis]
    cdef Node* node = it.nodes + id
    cdef double known = max(node.g, FLOORS[node.mark < it.generation])
    it.improved[0] = Edge(id, it.id)
    it.improved += g + it.slack < known
    node.g, node.mark = min(known, g), max(node.mark, it.generation)


cdef Index expand_stops(Search* search, Id* batch, Index count) except -1 nogil:
    """Expand a batch's stops in the general way, and keep the other nodes in it."""
    cdef Index i, kept = 0
    for i in range(count):
        if has(&search.view.stops, batch[i] >> search.problem.axis_bits):
            expand_each(search, batch + i, 1)
        else:
            batch[kept] = batch[i]
            kept += 1
    return kept
