# Uses: expanders/node_stores.pxi, expanders/general.pxi

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport uint8_t

from gridstar._core.expanders.dive cimport steer_dive
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport NO_DIRECTION, Lattice
from gridstar._core.map.view cimport MapView, exits_from
from gridstar._core.support.common cimport Index, prefetch, unlikely
from gridstar._core.workspace.dense_nodes cimport DenseNodes, fill_round
from gridstar._core.workspace.search cimport MAX_BATCH, Edge, Search, edge_to, room_for_edges
from gridstar._core.workspace.sparse_nodes cimport Id

cdef enum:
    ONWARD = 5  # Of a node's eight steps, those that do not go back towards its parent.


cdef struct Fans:
    # By the direction of arrival: the steps, as what they add to a cell to make an edge. First come
    # the three onward ones of the arrival's kind, straight or diagonal, and then the other two.
    Edge[8][8] steps
    uint8_t[8][256] rows  # By that direction and a cell's exits: a row of `factors`.
    double[2 << ONWARD][8] factors  # Of the onward steps. An illegal one's is infinite.


cdef struct Stepper:
    # What the steps from one node read, in a form that the compiler keeps in registers.
    Index cell
    double* known
    const double* costs
    double g, cost, slack
    Edge* edges


@cython.final
@cython.no_gc
cdef class Terrain(InDenseNodes):
    """Every step that walls and fences allow, at any costs, on squares or hexes.

    It has no branch that depends on the map: which steps improve a node is unpredictable. It skips
    a node's `steps_back`, unless the map has fences.
    """

    cdef Fans fans
    cdef bint has_fans  # A search only ever serves one map.

    cdef inline void start(self, Search* search) noexcept nogil:
        if unlikely(not self.has_fans):
            self.has_fans = True
            make_fans(&self.fans, search.view.lattice)

    cdef inline double g(self, Search* search, Id id) noexcept nogil:
        return search.workspace.dense.g[id]

    cdef int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        if unlikely(search.plan.checks_stops):
            count = expand_stops(search, batch, count)
        # Going backward, a unit enters the cell that is being expanded.
        if search.view.cost_mask and not search.problem.backward:
            if search.view.lattice.directions == 4:
                return take_steps(search, &self.fans, batch, count, True, False)
            return take_steps(search, &self.fans, batch, count, True, True)
        return take_steps(
            search, &self.fans, batch, count, False, search.view.lattice.directions == 8
        )


cdef void make_fans(Fans* fans, const Lattice* lattice) noexcept nogil:
    cdef int[8] straight = [3, 0, 1, 7, 4, 2, 5, 6], diagonal = [7, 4, 5, 0, 1, 6, 2, 3]
    cdef int arrival, i, direction, exits, legal
    for arrival in range(8):
        for i in range(8):
            direction = straight[i] if arrival < 4 else diagonal[i]  # As for arrival 0 or 4.
            direction = direction & 4 | (direction + arrival) & 3
            fans.steps[arrival][i] = edge_to(0, direction) + lattice.offsets[direction]
            for exits in range(256 if i < ONWARD else 0):
                fans.rows[arrival][exits] |= arrival >> 2 << ONWARD | (exits >> direction & 1) << i
            for legal in range(1 << ONWARD if arrival & 3 == 0 else 0):
                fans.factors[arrival >> 2 << ONWARD | legal][i] = (
                    lattice.factors[direction] if legal >> i & 1 else INFINITY
                )


cdef inline int take_steps(
    Search* search, const Fans* fans, const Id* batch, Index count, bint costs_differ,
    bint has_diagonals,
) except -1 nogil:
    cdef MapView view = search.view
    cdef DenseNodes nodes = search.workspace.dense
    cdef Stepper it = Stepper(
        0, nodes.g, view.costs, 0, 0, 0, room_for_edges(&search.workspace, 8 * count + 1)
    )
    cdef const Edge* steps
    cdef const double* factors
    cdef double tolerance = search.plan.tolerance
    cdef size_t direction, mark = 0, fenced = NO_DIRECTION * (view.barred != NULL)
    cdef bint backward = not costs_differ and search.problem.backward
    cdef Index i, back, row
    cdef unsigned[MAX_BATCH] rows
    for i in range(count):  # In a pass of its own, this does not hold up the steps.
        fill_round(&nodes, batch[i], view.lattice.stride, 0)
        for row in range(-1, 2, 2):
            prefetch(it.known + batch[i] + row * view.lattice.stride)
            if costs_differ:
                prefetch(it.costs + batch[i] + row * view.lattice.stride)
        rows[i] = fans.rows[nodes.marks[batch[i]] & 7][exits_from(&view, batch[i], backward)]
    for i in range(count):
        it.cell = batch[i]
        it.g, mark = it.known[it.cell], nodes.marks[it.cell]
        it.slack = it.g * tolerance
        if not costs_differ:
            it.cost = view.costs[it.cell & view.cost_mask]
        steps = fans.steps[mark & 7]
        factors = fans.factors[rows[i]]
        try_step(&it, steps[0], factors[0], costs_differ)
        try_step(&it, steps[1], factors[1], costs_differ)
        try_step(&it, steps[2], factors[2], costs_differ)
        if has_diagonals:
            try_step(&it, steps[3], factors[3], costs_differ)
            try_step(&it, steps[4], factors[4], costs_differ)
        if unlikely((mark | fenced) & NO_DIRECTION):
            for back in range(ONWARD, 8):
                direction = (steps[back] + it.cell) >> 32
                if exits_from(&view, it.cell, backward) >> direction & 1:
                    try_step(&it, steps[back], view.lattice.factors[direction], costs_differ)
    if count == 1 and has_diagonals and not (costs_differ or backward):
        steer_dive(search, batch[0], it.edges, mark >> 2 & 1)
    search.workspace.edge_count = it.edges - search.workspace.edges
    return 0


cdef inline void try_step(Stepper* it, Edge step, double factor, bint costs_differ) noexcept nogil:
    cdef Edge edge = step + it.cell
    cdef double g = it.g + factor * (it.costs[<Id>edge] if costs_differ else it.cost)
    cdef double known = it.known[<Id>edge]
    it.edges[0] = edge
    it.edges += g + it.slack < known
    it.known[<Id>edge] = min(known, g)


cdef Index expand_stops(Search* search, Id* batch, Index count) except -1 nogil:
    """Expand a batch's stops in the general way, and keep the other nodes in it."""
    cdef Index i, kept = 0
    if search.plan.stops_everywhere:
        return expand_each(search, batch, count)
    for i in range(count):
        if has(&search.view.stops, batch[i]):
            expand_each(search, batch + i, 1)
        else:
            batch[kept] = batch[i]
            kept += 1
    return kept
