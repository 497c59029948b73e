"""A* over cells (Hart, Nilsson and Raphael). `sweeps/` has the same algorithm over tiles.

    open each source                                         open_source
    while the open list is not empty:                        best_first
        node = the open node of least f = g + h                  pop_nodes
        close node                                               close
        if node is a goal:                                       close
            return the path back through its parents             reconstruct.pxd
        for each successor of node, at some cost:                expander.expand
            if g[node] + cost < g[successor]:                        relax
                g[successor] = g[node] + cost                        relax
                parent[successor] = node                         open_improved
                h = a lower bound from successor to a goal           estimate
                open successor                                       push_node

An open list that is only roughly in order goes on past the goal, until nothing better is left.

The compiler makes a copy of the loop for each expander, which is included here so that it can be
inlined. The function `gridstar.astar` has loops of its own, in `drop_in/`.
"""

from libc.stdint cimport int64_t

from gridstar._core.heuristics.heuristic cimport estimate
from gridstar._core.map.geometry cimport NO_DIRECTION, locate
from gridstar._core.map.view cimport axis_count
from gridstar._core.problem cimport is_goal
from gridstar._core.search.open_list cimport clear_open_list, pop_nodes, push_node
from gridstar._core.support.common cimport Index, unlikely
from gridstar._core.workspace.bucket_queue cimport MAX_BATCH
from gridstar._core.workspace.nodes cimport Id, Node, claim, clear_nodes, node_at
from gridstar._core.workspace.plan cimport JUMP_POINT, TURN_COST
from gridstar._core.workspace.precise cimport clear_low_parts
from gridstar._core.workspace.search cimport Edge, Search, note_goal

include "../expanders/expander.pxi"

cdef General general = General()
cdef TurnCost turn_cost = TurnCost()
cdef JumpPoint jump_point = JumpPoint()


cdef bint best_first(Search* search, Expander expander, int64_t stop) except -1 nogil:
    """Expand nodes until about so many have been. Return whether the search is over.

    Nodes of about equal f go through each stage together, as a batch. None of them waits for
    another's result, so the processor works on several at once. The heap's batches have one node.
    """
    cdef Id* batch
    cdef Index count
    while search.expansions < stop:
        count = pop_nodes(search, &batch)
        if not count:
            return True
        count = close(search, expander, batch, count)
        # The goal's bucket may still hold a better way, unless the path costs nothing.
        if search.found and not (search.plan.bucket_width and search.bound):
            return True
        search.edge_count = 0
        expander.expand(search, batch, count)
        open_improved(search, expander)
    return False


cdef inline Index close(Search* search, Expander expander, Id* batch, Index count) noexcept nogil:
    """Close a batch's nodes, and keep in it those that are worth expanding."""
    cdef Index i, kept = 0
    cdef Id id
    cdef Node* node
    for i in range(count):
        id = batch[i]
        if unlikely(search.found):
            if expander.g(search, id) + h_of(search, expander, id) > search.bound:
                continue
        if unlikely(is_goal(&search.problem, search.view.lattice, expander.cell(search, id))):
            note_goal(search, id, expander.g(search, id))
            continue
        node, batch[kept] = expander.node(search, id), id
        kept += not node.closed  # A node that was queued twice is expanded once.
        node.closed = True
    if kept:
        search.latest = batch[0]
    search.expansions += kept
    return kept


cdef inline int open_improved(Search* search, Expander expander) except -1 nogil:
    """Queue the nodes that the last batch found a better way to.

    Two short passes are quicker than one, whose long chain of results would stall the processor.
    """
    cdef const Edge* edges
    cdef Node* node
    cdef Index i, count, first = 0
    cdef double[MAX_BATCH] g, h
    while first < search.edge_count:
        edges, count = search.edges + first, min(search.edge_count - first, MAX_BATCH)
        first += count
        for i in range(count):
            g[i], h[i] = expander.g(search, edges[i].node), h_of(search, expander, edges[i].node)
        for i in range(count):
            node = expander.node(search, edges[i].node)
            search.reopened += node.closed
            node.parent, node.closed = edges[i].parent, False
            push_node(search, edges[i].node, g[i], h[i])
    return 0


cdef inline double h_of(const Search* search, Expander expander, Id id) noexcept nogil:
    return h_at(search, expander.cell(search, id))


cdef inline double h_at(const Search* search, Index cell) noexcept nogil:
    return estimate(&search.heuristic, &search.view, locate(search.view.lattice, cell))


cdef int clear_cell_search(Search* search) except -1 nogil:
    """Forget the last search. With buckets, the unit's own cell must be the one source."""
    cdef Index states = search.view.lattice.size << search.view.axis_bits
    clear_nodes(&search.nodes, search.plan.kernel == JUMP_POINT, states, search.spare)
    if search.plan.precise:
        clear_low_parts(search, states)
    search.reopened = 0
    return clear_open_list(search, h_at(search, search.view.start))


cdef int open_source(Search* search, Index cell, double g) except -1 nogil:
    """Open a node that has no parent, along every axis."""
    cdef unsigned axis
    cdef Id id
    for axis in range(axis_count(&search.view)):
        id = claim(&search.nodes, cell << search.view.axis_bits | axis)
        if g < node_at(&search.nodes, id).g:
            node_at(&search.nodes, id)[0] = Node(g, id, NO_DIRECTION, False)
            # The turn cost expander queues only the first node of a cell.
            if not axis or search.plan.kernel != TURN_COST:
                push_node(search, id, g, h_at(search, cell))
    return 0


cdef bint expand_cells(Search* search, int64_t stop) except -1 nogil:
    """Run the copy of the loop that the plan names."""
    if search.plan.kernel == JUMP_POINT:
        return best_first(search, jump_point, stop)
    if search.plan.kernel == TURN_COST:
        return best_first(search, turn_cost, stop)
    return best_first(search, general, stop)
