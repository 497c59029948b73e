# Steps on squares, with a charge for each turn.
#
# The open list holds whole cells, each by its first node. A cell's nodes hold the cost of being
# ready to leave it along each axis, so one expansion serves all the ways in that have arrived by
# then. They keep no parents: `reconstruct.pxd` finds the way back from the costs.
#
# Uses: expanders/general.pxi

cimport cython
from libc.math cimport INFINITY

from gridstar._core.map.moves cimport exits_from, step_cost
from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index
from gridstar._core.workspace.nodes cimport Id, Node, claim_paged, paged_node
from gridstar._core.workspace.search cimport Edge, Search, room_for_edges


@cython.final
@cython.no_gc
cdef class TurnCost(InPagedNodes):
    cdef inline double g(self, const Search* search, Id id) noexcept nogil:
        cdef const Node* axes = paged_node(&search.nodes, id)
        cdef double least = min(axes[0].g, axes[1].g)
        return min(least, min(axes[2].g, axes[3].g)) if search.view.axis_bits == 2 else least

    cdef int expand(self, Search* search, const Id* batch, Index count) except -1 nogil:
        # Given the number of axes as a constant, the compiler unrolls the loops.
        if search.view.axis_bits == 1:
            return take_turns(search, batch, count, 2)
        return take_turns(search, batch, count, 4)


cdef inline int take_turns(Search* search, const Id* batch, Index count, int axes) except -1 nogil:
    """Which steps improve a node is unpredictable, so no branch depends on that."""
    cdef MapView view = search.view
    cdef Edge* edges = room_for_edges(search, 8 * count + 1)
    cdef double g, margin = 1 + search.plan.tolerance
    cdef double[2] barrier = [INFINITY, 0]
    cdef const Node* here
    cdef Node* there
    cdef Index i, cell, target
    cdef int direction, axis, other
    cdef unsigned exits
    for i in range(count):
        cell, here = batch[i] // axes, paged_node(&search.nodes, batch[i])
        exits = exits_from(&view, cell, False)
        for direction in range(2 * axes):
            axis = direction // 4 * 2 + direction % 2
            target = cell + view.lattice.offsets[direction]
            there = claim_paged(&search.nodes, target * axes)
            g = here[axis].g + step_cost(&view, cell, target, direction)
            g += barrier[exits >> direction & 1]
            # If going straight on from the target is no better than it was, nor is turning there.
            edges[0] = Edge(target * axes, 0)
            edges += g * margin < there[axis].g
            for other in range(axes):
                there[other].g = min(there[other].g, g if other == axis else g + view.turn_cost)
    search.edge_count = edges - search.edges
    return 0
