# Expansion one step at a time, on dense nodes: the quick case for terrain and hexes.

@cython.final
cdef class Steps:
    """The moves of the layout, as walls and fences allow, at the cells' own costs."""


@cython.final
cdef class Turns:
    """`Steps` between states that have an axis, on squares."""


ctypedef fused Stepwise:
    Steps
    Turns


cdef struct Stepper:
    # What the steps from one node read, in a form that the compiler keeps in registers.
    Id id
    Index first, across, down  # The first id of its cell, and from there to the next cells'.
    Node* nodes
    const double* cost
    Index cost_across, cost_down  # To the cost of the cell that a unit enters.
    double g, slack
    const double* turn_costs  # By the axis of the step.
    uint32_t stamp
    Edge* improved


cdef inline int take_steps(Run run, Stepwise moves, const Id* wave, Index count) except -1 nogil:
    cdef Stepper it
    cdef int axis_bits = run.axis_bits if Stepwise is Turns else 0
    cdef Index i, cell, cost_mask = run.cost_mask
    cdef const double* factors
    cdef double[7] turn_costs  # Free in the middle, where each node's own axis is lined up.
    cdef unsigned exits
    it.nodes, it.stamp = &run.nodes.items[0], run.nodes.stamp
    it.across, it.down = 1 << axis_bits, run.chart.stride << axis_bits
    # Going backward, the cell that a unit enters is the one being expanded.
    it.cost_across = 1 if cost_mask and not run.backward else 0
    it.cost_down = it.cost_across * run.chart.stride
    it.improved = run.room_for(8 * count + 1)
    for i in range(7):
        turn_costs[i] = 0 if i == 3 else run.turn_cost

    for i in range(count):
        it.id, cell = wave[i], wave[i] >> axis_bits
        it.first, it.cost = cell << axis_bits, run.costs + (cell & cost_mask)
        it.g, it.slack = it.nodes[it.id].g, fabs(it.nodes[it.id].g) * ROUNDING
        it.turn_costs = &turn_costs[3 - (it.id - it.first)]
        exits = run.exits(cell)
        factors = run.chart.factors_of[0][exits & 15]
        try_step(moves, &it, 1, 0, 0, factors[0])
        try_step(moves, &it, 0, 1, 1, factors[1])
        try_step(moves, &it, -1, 0, 0, factors[2])
        try_step(moves, &it, 0, -1, 1, factors[3])
        if run.chart.directions == 8:
            factors = run.chart.factors_of[1][exits >> 4]
            try_step(moves, &it, 1, 1, 2, factors[0])
            try_step(moves, &it, -1, 1, 3, factors[1])
            try_step(moves, &it, -1, -1, 2, factors[2])
            try_step(moves, &it, 1, -1, 3, factors[3])
    run.improved_count = it.improved - run.improved
    return 0


cdef inline void try_step(
    Stepwise moves, Stepper* it, int dx, int dy, int axis, double factor
) noexcept nogil:
    """Do as `Run.offer` does, but with no branch: which steps improve is unpredictable."""
    cdef Index id = it.first + dy * it.down + dx * it.across
    cdef double g = it.g + factor * it.cost[dy * it.cost_down + dx * it.cost_across]
    if Stepwise is Turns:
        id, g = id + axis, g + it.turn_costs[axis]
    cdef Node* node = it.nodes + id
    cdef double known = current_g(node, it.stamp)
    it.improved[0] = Edge(id, it.id)
    it.improved += g + it.slack < known
    node.g, node.mark = min(known, g), max(node.mark, it.stamp)
