"""A* (Hart, Nilsson and Raphael). Every path, field, range and landmark comes from this loop.

    open each source                                         start
    while the open list is not empty:                        best_first
        node = the open node of least f = g + h                  open_list.pop
        close node                                               close
        if node is a goal:                                       close, by is_goal
            return the path back through its parents             reconstruct.pxd
        for each successor of node, at some cost:                expander.expand
            if g[node] + cost < g[successor]:                        relax
                g[successor] = g[node] + cost                        relax
                parent[successor] = node                         open_improved
                h = a lower bound from successor to a goal           heuristic.estimate
                open successor                                       open_list.push

The loop has three policies: an open list, a heuristic and an expander. The compiler makes a copy of
it for each mix that `advance` names, and the policies are included here so that it can inline them.
"""

from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t, uint32_t

from gridstar._core.map.geometry cimport NO_DIRECTION
from gridstar._core.support.common cimport Index, unlikely
from gridstar._core.workspace.nodes cimport CLOSED, Id, Node, claim, low_part, node_at
from gridstar._core.workspace.plan cimport (
    BREADTH_FIRST, DIVE_GROWTH, EQUAL_F, GRID_DISTANCE, JUMP_POINT, LANDMARK, MULTI_GOAL, TERRAIN,
    TURN_COST, ZERO,
)
from gridstar._core.workspace.problem cimport Source, axis_count, is_goal
from gridstar._core.workspace.search cimport Edge, Search, Workspace, free_workspace, reset

include "../heuristics/heuristic.pxi"
include "../expanders/expander.pxi"
include "open_list.pxi"
include "policies.pxi"


cdef bint best_first(
    Search* search, OpenList open_list, Heuristic heuristic, Expander expander, int64_t expansions
) except -1 nogil:
    """Expand about so many nodes, exactly so with the heap. Return whether the search is over.

    Nodes of about equal f go through each stage together, as a batch. None of them waits for
    another's result, so the processor works on several at once.
    """
    cdef Id* batch
    cdef Index count
    cdef int64_t stop = search.statistics.expansions + min(expansions, INT64_MAX // 2)
    expander.start(search)
    while search.statistics.expansions < stop:
        count = open_list.pop(search, &batch)
        if not count:
            return True
        count = close(search, heuristic, expander, batch, count)
        if search.workspace.found and open_list.is_settled(search):
            return True
        search.workspace.improved_count = 0
        expander.expand(search, batch, count)
        open_improved(search, open_list, heuristic, expander)
    return False


cdef inline Index close(
    Search* search, Heuristic heuristic, Expander expander, Id* batch, Index count
) noexcept nogil:
    """Close a batch's nodes, and keep in it those that are worth expanding."""
    cdef Workspace* workspace = &search.workspace
    cdef Node* node
    cdef Index i, cell, kept = 0
    cdef uint32_t mark
    cdef Id id
    cdef bint found = workspace.found != 0
    for i in range(count):
        id = batch[i]
        node, cell = expander.node(search, id), expander.cell(search, id)
        if unlikely(found) and node.g + heuristic.estimate(search, cell) > workspace.bound:
            continue
        mark, node.mark = node.mark, node.mark | CLOSED
        if unlikely(is_goal(&search.problem, search.view.lattice, cell)):
            # From here on, only a way that is better by more than rounding matters.
            found, workspace.found = True, id
            workspace.bound = node.g * (1 - 4 * search.plan.tolerance)
            continue
        batch[kept] = id
        kept += not mark & CLOSED  # A node that was queued twice is expanded once.
    if kept:
        workspace.latest = batch[0]
    search.statistics.expansions += kept
    return kept


cdef inline int open_improved(
    Search* search, OpenList open_list, Heuristic heuristic, Expander expander
) except -1 nogil:
    """Queue the nodes that the last batch found a better way to."""
    cdef const Edge* edges = search.workspace.improved
    cdef Node* node
    cdef Index i, cell
    cdef double h, bound = search.workspace.bound
    cdef int64_t reopened = 0
    for i in range(search.workspace.improved_count):
        node, cell = expander.node(search, edges[i].id), expander.cell(search, edges[i].id)
        reopened += node.mark & CLOSED
        node.parent, node.mark = edges[i].parent, node.mark & ~CLOSED
        h = heuristic.estimate(search, cell)
        if node.g + h <= bound:
            open_list.push(search, node, edges[i].id, h)
            heuristic.prefetch(search, cell)
    search.statistics.reopened += reopened // CLOSED
    return 0


cdef int start(Search* search, bint keeps_nodes) except -1 nogil:
    """Begin a search by its plan, with the workspace's sources open."""
    if unlikely(search.policies == NULL):
        make_policies(search)
    reset(search, keeps_nodes)
    (<Policies>search.policies).start_heuristic(search)
    if search.plan.bucket_width:
        return open_sources(search, (<Policies>search.policies).buckets)
    return open_sources(search, (<Policies>search.policies).heap)


cdef int open_sources(Search* search, OpenList open_list) except -1 nogil:
    cdef const Source* sources = search.workspace.sources.items
    cdef Index i, count = search.workspace.sources.count
    cdef double least_f = INFINITY, step = search.view.cost_range.least
    cdef unsigned axis
    cdef Node* node
    cdef Id id
    for i in range(count):
        least_f = min(least_f, sources[i].g + estimate(search, sources[i].cell))
    open_list.start(search, least_f)
    if search.plan.heuristic != ZERO:
        # A dive that outlasts the steps to the goal is not going straight, so its batches grow.
        search.workspace.pacer.growth = DIVE_GROWTH * step / (least_f + step)
    for i in range(count):
        for axis in range(axis_count(&search.problem, search.view.lattice)):
            id = claim(search.workspace.nodes, sources[i].cell << search.problem.axis_bits | axis)
            node = node_at(search.workspace.nodes, id)
            node[0] = Node(sources[i].g, id, search.workspace.nodes.generation | NO_DIRECTION)
            if search.plan.precise:
                low_part(node)[0] = 0
            open_list.push(search, node, id, estimate(search, sources[i].cell))
    return 0


cdef double estimate(Search* search, Index cell) noexcept nogil:
    """Return the heuristic's bound for any cell, once the search has started."""
    return (<Policies>search.policies).estimate(search, cell)


cdef bint advance(Search* search, int64_t expansions) except -1 nogil:
    """Run the copy of the loop that the plan names. Return whether the search is over."""
    return advance_with(search, <Policies>search.policies, expansions)


cdef inline bint advance_with(Search* search, Policies use, int64_t expansions) except -1 nogil:
    if search.plan.heuristic == GRID_DISTANCE:
        if search.plan.expander == EQUAL_F:
            return best_first(search, use.buckets, use.distance, use.equal_f, expansions)
        return advance_by(search, use, use.distance, expansions)
    if search.plan.heuristic == MULTI_GOAL:
        return advance_by(search, use, use.multi_goal, expansions)
    if search.plan.heuristic == LANDMARK:
        return advance_by(search, use, use.landmark, expansions)
    if search.plan.expander == BREADTH_FIRST:
        return best_first(search, use.buckets, use.zero, use.breadth_first, expansions)
    return advance_by(search, use, use.zero, expansions)


cdef inline bint advance_by(
    Search* search, Policies use, Heuristic heuristic, int64_t expansions
) except -1 nogil:
    if not search.plan.bucket_width:
        return best_first(search, use.heap, heuristic, use.general, expansions)
    if search.plan.expander == TERRAIN:
        return best_first(search, use.buckets, heuristic, use.terrain, expansions)
    if Heuristic is not Zero:  # These need a goal.
        if search.plan.expander == JUMP_POINT:
            return best_first(search, use.buckets, heuristic, use.jump_point, expansions)
        if search.plan.expander == TURN_COST:
            return best_first(search, use.buckets, heuristic, use.turn_cost, expansions)
    return best_first(search, use.buckets, heuristic, use.general, expansions)


cdef int make_policies(Search* search) except -1 with gil:
    policies = Policies()
    Py_INCREF(policies)
    search.policies = <void*>policies
    return 0


cdef void free_search(Search* search) noexcept:
    Py_XDECREF(<PyObject*>search.policies)
    free_workspace(&search.workspace)
