# Uses: expanders/node_stores.pxi, expanders/general.pxi

cimport cython
from libc.stdint cimport uint64_t

from gridstar._core.map.bitmap cimport has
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
        # With constants for these two, the compiler makes a copy for each case.
        if search.problem.backward:
            return take_steps(search, batch, count, True, False)
        if search.view.cost_mask:
            return take_steps(search, batch, count, False, True)
        return take_steps(search, batch, count, False, False)


cdef inline int take_steps(
    Search* search, const Id* batch, Index count, bint backward, bint reads_target
) except -1 nogil:
    """Going backward, a unit enters the cell that is being expanded, and g may be negative."""
    cdef MapView view = search.view
    cdef Stepper it
    cdef uint64_t* keys = search.workspace.dense.keys
    cdef const double* factors
    cdef unsigned exits
    cdef Index i
    cdef bint has_diagonals = view.lattice.directions == 8
    it.stride, it.tolerance = view.lattice.stride, key_tolerance(search)
    it.edges = room_for_edges(&search.workspace, 8 * count + 1)
    for i in range(count):
        it.cell = batch[i]
        it.key, it.cost = keys + it.cell, view.costs + (it.cell & view.cost_mask)
        it.g = g_of_key(it.key[0]) if backward else positive_g_of(it.key[0])
        exits = exits_from(&view, it.cell, backward)
        factors = view.lattice.factors_of[0][exits & 15]
        try_step(&it, backward, reads_target, 0, 1, 0, factors[0])
        try_step(&it, backward, reads_target, 1, 0, 1, factors[1])
        try_step(&it, backward, reads_target, 2, -1, 0, factors[2])
        try_step(&it, backward, reads_target, 3, 0, -1, factors[3])
        if has_diagonals:
            factors = view.lattice.factors_of[1][exits >> 4]
            try_step(&it, backward, reads_target, 4, 1, 1, factors[0])
            try_step(&it, backward, reads_target, 5, -1, 1, factors[1])
            try_step(&it, backward, reads_target, 6, -1, -1, factors[2])
            try_step(&it, backward, reads_target, 7, 1, -1, factors[3])
    search.workspace.edge_count = it.edges - search.workspace.edges
    return 0


cdef inline void try_step(
    Stepper* it, bint backward, bint reads_target, int direction, int dx, int dy, double factor
) noexcept nogil:
    """An illegal step has an infinite factor, and so the key 0."""
    cdef Index offset = dy * it.stride + dx
    cdef double g = it.g + factor * it.cost[offset if reads_target else 0]
    cdef uint64_t key = key_of(g) if backward else key_of_positive(g), known = it.key[offset]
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
