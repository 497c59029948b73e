# Uses: expanders/node_stores.pxi

cimport cython

from gridstar._core.map.geometry cimport dx_of, dy_of
from gridstar._core.map.view cimport MapView, exits_from
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.dense_nodes cimport fill_round, g_over_axes
from gridstar._core.workspace.search cimport Edge, Search, room_for_edges
from gridstar._core.workspace.sparse_nodes cimport Id


cdef struct Turner:
    Index cell, stride, cost_mask
    double* known
    const double* costs
    double turn_cost, margin  # A way must be cheaper by this factor.
    Edge* edges


@cython.final
@cython.no_gc
cdef class TurnCost(InDenseNodes):
    """Steps on squares, with a charge for each turn.

    A node is a whole cell, and holds the cost of being ready to leave it along each axis. So one
    expansion serves all the ways in that have arrived by then.
    """

    cdef inline void start(self, Search* search) noexcept nogil:
        pass

    cdef inline double g(self, Search* search, Id id) noexcept nogil:
        return g_over_axes(&search.workspace.dense, id, search.problem.axis_bits)

    cdef int expand(self, Search* search, Id* batch, Index count) except -1 nogil:
        if search.problem.axis_bits == 1:
            return take_turns(search, batch, count, 2)
        return take_turns(search, batch, count, 4)


cdef inline int take_turns(Search* search, const Id* batch, Index count, int axes) except -1 nogil:
    cdef MapView view = search.view
    cdef Turner it = Turner(
        0, view.lattice.stride, view.cost_mask, search.workspace.dense.g, view.costs,
        search.problem.turn_cost, 1 + search.plan.tolerance, NULL,
    )
    cdef const double* factors
    cdef unsigned exits
    cdef Index i
    it.edges = room_for_edges(&search.workspace, 8 * count + 1)
    for i in range(count):
        it.cell = batch[i]
        fill_round(&search.workspace.dense, it.cell, it.stride, axes // 2)
        exits = exits_from(&view, it.cell, False)
        factors = view.lattice.factors_of[0][exits & 15]
        try_axis(&it, axes, 0, factors)
        try_axis(&it, axes, 1, factors)
        if axes == 4:
            factors = view.lattice.factors_of[1][exits >> 4]
            try_axis(&it, axes, 2, factors)
            try_axis(&it, axes, 3, factors)
    search.workspace.edge_count = it.edges - search.workspace.edges
    return 0


cdef inline void try_axis(Turner* it, int axes, int axis, const double* factors) noexcept nogil:
    cdef int direction = axis if axis < 2 else axis + 2
    cdef Index offset = dy_of(direction) * it.stride + dx_of(direction)
    cdef double g = it.known[axes * it.cell + axis]
    try_turning_step(it, axes, axis, it.cell + offset, g, factors[axis & 1])
    try_turning_step(it, axes, axis, it.cell - offset, g, factors[axis & 1 | 2])


cdef inline void try_turning_step(
    Turner* it, int axes, int axis, Index target, double g, double factor
) noexcept nogil:
    """If going straight on from the target is no better than it was, nor is turning there."""
    cdef double* known = it.known + axes * target
    cdef int other
    g += factor * it.costs[target & it.cost_mask]
    it.edges[0] = target
    it.edges += g * it.margin < known[axis]
    for other in range(axes):
        known[other] = min(known[other], g if other == axis else g + it.turn_cost)
