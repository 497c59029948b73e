# Expands a node one move at a time, under every rule that a map and a query can have.

cimport cython

from gridstar._core.map.geometry cimport NO_DIRECTION, locate, parity_of
from gridstar._core.map.moves cimport Moves, moves_from, next_move
from gridstar._core.map.view cimport MapView, axis_count
from gridstar._core.support.common cimport Index, unlikely
from gridstar._core.workspace.nodes cimport Id, Node, State, claim, node_at, paged_node, state_of
from gridstar._core.workspace.precise cimport relax_precisely
from gridstar._core.workspace.search cimport Edge, Search, relax


@cython.no_gc
cdef class InPagedNodes:
    @cython.final
    cdef inline Node* node(self, const Search* search, Id id) noexcept nogil:
        return paged_node(&search.nodes, id)

    @cython.final
    cdef inline Index cell(self, const Search* search, Id id) noexcept nogil:
        return id >> search.view.axis_bits


@cython.final
@cython.no_gc
cdef class General(InPagedNodes):
    cdef inline double g(self, const Search* search, Id id) noexcept nogil:
        return paged_node(&search.nodes, id).g

    cdef inline int expand(self, Search* search, const Id* batch, Index count) except -1 nogil:
        cdef Index i
        for i in range(count):
            expand_moves(search, batch[i], 0)
        return 0


cdef int expand_moves(Search* search, Id id, unsigned skipped) except -1 nogil:
    """Take all moves but the steps in some directions. Jumps call this too, at a break."""
    cdef const MapView* view = &search.view
    cdef State state = state_of(&search.nodes, id)
    cdef Index cell = state >> view.axis_bits
    cdef unsigned axis, axis_mask = (1 << view.axis_bits) - 1
    cdef int parity = parity_of(view.lattice, locate(view.lattice, cell))
    cdef double g = node_at(&search.nodes, id).g
    cdef Moves moves = moves_from(view, cell, search.problem.backward)
    moves.exits &= ~skipped
    while next_move(&moves):
        if moves.direction == NO_DIRECTION:  # After a portal, a unit may go on in any direction.
            for axis in range(axis_count(view)):
                take_move(search, id, g, &moves, axis, 0)
        else:
            axis = view.lattice.axes[parity][moves.direction] & axis_mask
            take_move(search, id, g, &moves, axis, view.turn_cost * (axis != state & axis_mask))
    return 0


cdef inline int take_move(
    Search* search, Id parent, double g, const Moves* move, unsigned axis, double turn_cost
) except -1 nogil:
    g = g + move.cost + turn_cost
    if g > search.problem.cost_limit:
        return 0
    cdef Edge edge = Edge(claim(&search.nodes, move.target << search.view.axis_bits | axis), parent)
    cdef Node* node = node_at(&search.nodes, edge.node)
    if unlikely(search.plan.precise):
        return relax_precisely(search, node, edge, move.cost, turn_cost, move.direction)
    return relax(search, node, edge, g, move.direction)
