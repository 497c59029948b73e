# Expansion one move at a time.

@cython.final
cdef class Steps:
    """The moves of the layout, as walls and fences allow, at the cells' own costs."""


@cython.final
cdef class Detours:
    """The general case: `Steps`, and also portals, extra costs, turns and sparse nodes."""


cdef struct Stepper:
    # What the steps from one cell read, in a form that the compiler keeps in registers.
    Index cell, stride
    Node* node
    const double* cost
    Index cost_across, cost_down  # To the cost of the cell that a unit enters.
    double g, slack
    uint32_t stamp
    Edge* improved


cdef double[2] FORGOTTEN = [-INFINITY, INFINITY]


cdef inline int take_steps(Run run, const Id* wave, Index count) except -1 nogil:
    cdef Stepper it
    cdef Index i, cost_mask = run.cost_mask
    cdef Node* nodes = &run.nodes.items[0]
    cdef const double* factors
    cdef unsigned exits
    it.stride, it.stamp, it.improved = run.chart.stride, run.nodes.stamp, run.room_for(8 * count + 1)
    # Going backward, the cell that a unit enters is the one being expanded.
    it.cost_across = 1 if cost_mask and not run.backward else 0
    it.cost_down = it.cost_across * it.stride
    for i in range(count):
        it.cell, exits = wave[i], run.exits(wave[i])
        it.node, it.cost = nodes + it.cell, run.costs + (it.cell & cost_mask)
        it.g, it.slack = it.node.g, fabs(it.node.g) * ROUNDING
        factors = run.chart.factors_of[0][exits & 15]
        try_step(&it, 1, 0, factors[0])
        try_step(&it, 0, 1, factors[1])
        try_step(&it, -1, 0, factors[2])
        try_step(&it, 0, -1, factors[3])
        if run.chart.directions == 8:
            factors = run.chart.factors_of[1][exits >> 4]
            try_step(&it, 1, 1, factors[0])
            try_step(&it, -1, 1, factors[1])
            try_step(&it, -1, -1, factors[2])
            try_step(&it, 1, -1, factors[3])
    run.improved_count = it.improved - run.improved
    return 0


cdef inline void try_step(Stepper* it, int dx, int dy, double factor) noexcept nogil:
    """Do as `Run.offer` does, but with no branch: which steps improve is unpredictable."""
    cdef Node* node = it.node + dy * it.stride + dx
    cdef double g = it.g + factor * it.cost[dy * it.cost_down + dx * it.cost_across]
    cdef double known = max(node.g, FORGOTTEN[node.mark < it.stamp])
    node.g, node.mark = min(g, known), max(node.mark, it.stamp)
    it.improved[0] = Edge(it.cell + dy * it.stride + dx, it.cell)
    it.improved += g + it.slack < known


cdef inline int take_detours(Run run, Id id) except -1 nogil:
    cdef State state = run.nodes.state(id)
    cdef Place place = run.chart.locate(state >> run.axis_bits)
    cdef double g = run.nodes.items[id].g
    cdef unsigned direction, axis, exits = run.exits(place.cell), axis_mask = (1 << run.axis_bits) - 1
    cdef uint8_t* axes = run.chart.axes[run.chart.parity(place)]
    cdef const Item* item
    cdef double cost
    cdef Index entered
    while exits:
        direction = lowest_bit(exits)
        exits &= exits - 1
        # Going backward, the cell that a unit enters is the one being expanded.
        entered = place.cell if run.backward else place.cell + run.chart.offsets[direction]
        cost = run.costs[entered & run.cost_mask]
        if run.extra_cost is not None:
            item = run.extra_cost.first(entered)
            if item != NULL:
                cost += item.cost
        if run.sym and cost > run.costs[place.cell & run.cost_mask]:
            cost = run.costs[place.cell & run.cost_mask] + (cost - run.costs[place.cell & run.cost_mask]) / run.chart.factors[direction]
        axis = axes[direction] & axis_mask
        cost = g + cost * run.chart.factors[direction] + run.turn_cost * (axis != state & axis_mask)
        enter(run, place.cell + run.chart.offsets[direction], axis, cost, id)

    if run.portals is None:
        return 0
    item = run.portals.first(place.cell)
    while item != NULL:
        if not run.bitmap.is_wall(item.target):
            # A portal clears the direction, which is to arrive along every axis.
            for axis in range(axis_count(run)):
                enter(run, item.target, axis, g + item.cost, id)
        item = run.portals.after(item)
    return 0


cdef inline unsigned axis_count(Run run) noexcept nogil:
    return run.chart.axis_count if run.axis_bits else 1


cdef inline int enter(Run run, Index cell, unsigned axis, double g, Id parent) except -1 nogil:
    if g <= run.limit:
        run.offer(run.nodes.claim(cell << run.axis_bits | axis), g, parent, NO_DIRECTION)
    return 0
