# Expansion in the general case, which can serve every query on every board.

@cython.final
cdef class Detours:
    """One move at a time: steps and portals, with extra costs and turns, on any kind of nodes."""


cdef inline int take_detours(Run run, Id id) except -1 nogil:
    cdef State state = run.nodes.state(id)
    cdef Place place = run.chart.locate(state >> run.axis_bits)
    cdef unsigned direction, axis, axis_mask = (1 << run.axis_bits) - 1
    cdef unsigned exits = run.exits(place.cell)
    cdef double onward, g = run.nodes.items[id].g
    while exits:
        direction = lowest_bit(exits)
        exits &= exits - 1
        axis = run.chart.axes[run.chart.parity(place)][direction] & axis_mask
        onward = g + step_cost(run, place.cell, direction)
        onward += run.turn_cost * (axis != state & axis_mask)
        enter(run, place.cell + run.chart.offsets[direction], axis, onward, id, direction)

    if run.portals is None:
        return 0
    cdef const Item* portal = run.portals.first(place.cell)
    while portal != NULL:
        if not run.walls.has(portal.target):
            # A portal clears the direction, which is to arrive along every axis.
            for axis in range(run.axis_count()):
                enter(run, portal.target, axis, g + portal.cost, id, NO_DIRECTION)
        portal = run.portals.after(portal)
    return 0


cdef inline double step_cost(Run run, Index cell, int direction) noexcept nogil:
    # Going backward, the cell that a unit enters is the one being expanded.
    cdef Index entered = cell if run.backward else cell + run.chart.offsets[direction]
    cdef double cost = run.costs[entered & run.cost_mask], factor = run.chart.factors[direction]
    cdef const Item* extra
    if run.evened:
        return evened_cost(run.costs[cell & run.cost_mask], cost, factor)
    if run.extra_cost is not None:
        extra = run.extra_cost.first(entered)
        if extra != NULL:
            cost += extra.cost
    return cost * factor


cdef inline double evened_cost(double left, double entered, double factor) noexcept nogil:
    """Return at most a step's cost, such that the two ways differ as straight steps' do.

    A walk then costs the same both ways, but for its end cells, and so a landmark bounds both.
    """
    return factor * min(left, entered) + max(entered - left, 0.0)


cdef inline int enter(
    Run run, Index cell, unsigned axis, double g, Id parent, int direction
) except -1 nogil:
    if g <= run.limit:
        run.offer(run.nodes.claim(cell << run.axis_bits | axis), g, parent, direction)
    return 0
