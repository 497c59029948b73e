# Expansion one move at a time.

@cython.final
cdef class Steps:
    """The moves of the layout, as walls and fences allow, at the cells' own costs."""


@cython.final
cdef class Detours:
    """The general case: `Steps`, and also portals, extra costs, turns and sparse nodes."""


cdef inline int take_steps(Run run, Queue queue, Estimate estimate, Place place, double g) except -1 nogil:
    cdef Node* nodes = &run.nodes.items[place.cell]
    cdef double[8] onward
    cdef unsigned direction, better = 0
    # Which neighbours improve is unpredictable, so it is worked out with no branch.
    for direction in range(4):
        onward[direction] = g + step_cost(run, place.cell, direction)
        better |= run.improves(nodes + run.chart.offsets[direction], onward[direction]) << direction
    if run.chart.directions == 8:
        for direction in range(4, 8):
            onward[direction] = g + step_cost(run, place.cell, direction) * run.chart.factors[4]
            better |= run.improves(nodes + run.chart.offsets[direction], onward[direction]) << direction
    better &= run.exits(place)

    cdef Place target
    while better:
        direction = lowest_bit(better)
        better &= better - 1
        target = run.chart.moved(place, direction, 1)
        reach(
            run, queue, estimate, nodes + run.chart.offsets[direction],
            target.cell, target, onward[direction], place.cell, direction,
        )
    return 0


cdef inline Index cell_paid_for(Run run, Index cell, unsigned direction) noexcept nogil:
    """Return the cell that a unit enters: going backward, that is the one being expanded."""
    return cell if run.backward else cell + run.chart.offsets[direction]


cdef inline double step_cost(Run run, Index cell, unsigned direction) noexcept nogil:
    return run.costs[cell_paid_for(run, cell, direction) & run.cost_mask]


cdef inline int take_detours(
    Run run, Queue queue, Estimate estimate, State state, Place place, double g
) except -1 nogil:
    cdef unsigned direction, axis, exits = run.exits(place), axis_mask = (1 << run.axis_bits) - 1
    cdef uint8_t* axes = run.chart.axes[run.chart.parity(place)]
    cdef const Item* item
    cdef double cost
    while exits:
        direction = lowest_bit(exits)
        exits &= exits - 1
        cost = step_cost(run, place.cell, direction)
        if run.extra_cost is not None:
            item = run.extra_cost.first(cell_paid_for(run, place.cell, direction))
            if item != NULL:
                cost += item.cost
        axis = axes[direction] & axis_mask
        cost = g + cost * run.chart.factors[direction] + run.turn_cost * (axis != state & axis_mask)
        offer(run, queue, estimate, run.chart.moved(place, direction, 1), axis, cost, state)

    if run.portals is None:
        return 0
    item = run.portals.first(place.cell)
    while item != NULL:
        if not run.bitmap.is_wall(item.target):
            # A portal clears the direction, which is to arrive along every axis.
            for axis in range(axis_count(run)):
                offer(run, queue, estimate, run.chart.locate(item.target), axis, g + item.cost, state)
        item = run.portals.after(item)
    return 0


cdef inline unsigned axis_count(Run run) noexcept nogil:
    return run.chart.axis_count if run.axis_bits else 1


cdef inline int offer(
    Run run, Queue queue, Estimate estimate, Place place, unsigned axis, double g, State parent
) except -1 nogil:
    if g > run.limit:
        return 0
    cdef State state = place.cell << run.axis_bits | axis
    cdef Node* node = run.nodes.claim(state)
    if run.improves(node, g):
        reach(run, queue, estimate, node, state, place, g, parent, NO_DIRECTION)
    return 0
