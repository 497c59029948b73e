# Uses: expanders/node_stores.pxi, expanders/general.pxi

cimport cython
from libc.stdint cimport int64_t, uint64_t

from gridstar._core.expanders.dive cimport steer_dive
from gridstar._core.map.bitmap cimport has
from gridstar._core.map.geometry cimport dx_of, dy_of
from gridstar._core.map.view cimport MapView, exits_from
from gridstar._core.support.common cimport Index, unlikely
from gridstar._core.workspace.dense_nodes cimport g_of_key, key_of, key_of_positive, positive_g_of
from gridstar._core.workspace.search cimport Edge, Search, edge_to, key_tolerance, room_for_edges
from gridstar._core.workspace.sparse_nodes cimport Id


cdef struct Stepper:
    # What the steps from one node read, in a form that the compiler keeps in registers.
    Index cell, stride
    uint64_t* key
    const double* cost
    double g
    uint64_t tolerance
    Edge* edges


@cython.final
@cython.no_gc
cdef class Terrain(InDenseNodes):
    """Every step that walls and fences allow, at any costs, on squares or hexes.

    It has no branch that depends on the map: which steps improve a node is unpredictable.
    """

    cdef inline void start(self, Search* search) noexcept nogil:
        pass

    cdef inline double g(self, Search* search, Id id) noexcept nogil:
        return g_of_key(search.workspace.dense.keys[id])

    cdef int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        if unlikely(search.plan.checks_stops):
            count = expand_stops(search, batch, count)
        if search.view.cost_mask and not search.problem.backward:
            return take_steps(search, batch, count)
        return take_like_steps(search, batch, count)


cdef inline Stepper stepper(const Search* search, Edge* edges) noexcept nogil:
    return Stepper(0, search.view.lattice.stride, NULL, NULL, 0, key_tolerance(search), edges)


cdef inline int take_steps(Search* search, const Id* batch, Index count) except -1 nogil:
    """Each step has the cost of its own target."""
    cdef MapView view = search.view
    cdef Stepper it = stepper(search, room_for_edges(&search.workspace, 8 * count + 1))
    cdef uint64_t* keys = search.workspace.dense.keys
    cdef const double* factors
    cdef unsigned exits
    cdef Index i
    cdef bint has_diagonals = view.lattice.directions == 8
    for i in range(count):
        it.cell = batch[i]
        it.key, it.cost = keys + it.cell, view.costs + it.cell
        it.g, exits = positive_g_of(it.key[0]), exits_from(&view, it.cell, False)
        factors = view.lattice.factors_of[0][exits & 15]
        try_step(&it, 0, factors[0])
        try_step(&it, 1, factors[1])
        try_step(&it, 2, factors[2])
        try_step(&it, 3, factors[3])
        if has_diagonals:
            factors = view.lattice.factors_of[1][exits >> 4]
            try_step(&it, 4, factors[0])
            try_step(&it, 5, factors[1])
            try_step(&it, 6, factors[2])
            try_step(&it, 7, factors[3])
    search.workspace.edge_count = it.edges - search.workspace.edges
    return 0


cdef inline int take_like_steps(Search* search, const Id* batch, Index count) except -1 nogil:
    """All steps enter cells of one cost: the map's only one or, going backward, this cell's."""
    cdef MapView view = search.view
    cdef Stepper it = stepper(search, room_for_edges(&search.workspace, 8 * count + 1))
    cdef uint64_t* keys = search.workspace.dense.keys
    cdef double cost, diagonal = view.lattice.factors[4]
    cdef unsigned exits
    cdef Index i
    cdef bint backward = search.problem.backward, has_diagonals = view.lattice.directions == 8
    for i in range(count):
        it.cell = batch[i]
        it.key, cost = keys + it.cell, view.costs[it.cell & view.cost_mask]
        it.g, exits = g_of_key(it.key[0]), exits_from(&view, it.cell, backward)
        offer_four(&it, 0, key_of(it.g + cost), exits)
        if has_diagonals:
            offer_four(&it, 4, key_of(it.g + diagonal * cost), exits)
    if count == 1 and has_diagonals and not backward:
        steer_dive(search, batch[0], it.edges)
    search.workspace.edge_count = it.edges - search.workspace.edges
    return 0


cdef inline void try_step(Stepper* it, int direction, double factor) noexcept nogil:
    """An illegal step has an infinite factor, and so the key 0."""
    cdef double cost = it.cost[dy_of(direction) * it.stride + dx_of(direction)]
    offer(it, direction, key_of_positive(it.g + factor * cost))


cdef inline void offer_four(Stepper* it, int first, uint64_t key, unsigned exits) noexcept nogil:
    offer(it, first, key & -<int64_t>(exits >> first & 1))
    offer(it, first + 1, key & -<int64_t>(exits >> first + 1 & 1))
    offer(it, first + 2, key & -<int64_t>(exits >> first + 2 & 1))
    offer(it, first + 3, key & -<int64_t>(exits >> first + 3 & 1))


cdef inline void offer(Stepper* it, int direction, uint64_t key) noexcept nogil:
    cdef Index offset = dy_of(direction) * it.stride + dx_of(direction)
    cdef uint64_t known = it.key[offset]
    it.edges[0] = edge_to(0, direction) + it.cell + offset
    it.edges += key > known + it.tolerance
    it.key[offset] = max(key, known)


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
