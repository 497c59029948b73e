"""A* (Hart, Nilsson and Raphael). Every search of a `Grid` runs this loop.

    open each source                                         start
    while the open list is not empty:                        best_first
        node = the open node of least f = g + h                  open_list.pop
        close node                                               close
        if node is a goal:                                       close
            return the path back through its parents             reconstruct.pxd
        for each successor of node, at some cost:                expander.expand
            if g[node] + cost < g[successor]:                        relax
                g[successor] = g[node] + cost                        relax
                parent[successor] = node                         open_improved
                h = a lower bound from successor to a goal           heuristic.estimate
                open successor                                       open_list.push

`relax` is in `workspace/search.pxd`; the expanders for dense nodes do the same with no branch.
An open list that is only roughly in order goes on past the goal, until nothing better is left.

The loop has three policies: an open list, a heuristic and an expander. The compiler makes a copy of
it for each mix that `advance_with` and `advance_by` name. The policies are included here so that it
can inline them. The function `gridstar.astar` has loops of its own, in `drop_in/`.
"""

from cpython.object cimport PyObject
from cpython.ref cimport Py_INCREF, Py_XDECREF
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t

from gridstar._core.map.geometry cimport NO_DIRECTION, Lattice
from gridstar._core.support.common cimport Index, unlikely
from gridstar._core.workspace.dense_nodes cimport MARK_OPEN, DenseNodes, fill_round, integer_key_of
from gridstar._core.workspace.plan cimport (
    BINARY_HEAP, BUCKET_QUEUE, DENSE, DIAL_QUEUE, DIVE_GROWTH, GRID_DISTANCE, INTEGER, INTEGER_COST,
    JUMP_POINT, LANDMARK, MULTI_GOAL, TERRAIN, TURN_COST, ZERO, open_list_of,
)
from gridstar._core.workspace.problem cimport GoalSet, Source, axis_count, in_goal_set
from gridstar._core.workspace.search cimport (
    MAX_BATCH, Edge, Search, Workspace, add_edge, begin_edges, free_workspace, reset,
)
from gridstar._core.workspace.sparse_nodes cimport Id, Node, claim, low_part, node_at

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
    cdef Index count, first
    cdef int64_t stop = search.statistics.expansions + min(expansions, INT64_MAX // 2)
    expander.start(search)
    while search.statistics.expansions < stop:
        count = open_list.pop(search, &batch)
        if not count:
            return True
        count = close(search, heuristic, expander, batch, count)
        if search.workspace.found and open_list.is_settled(search):
            return True
        if count:
            first = begin_edges(&search.workspace)
            expander.expand(search, batch, count)
            open_improved(search, open_list, heuristic, expander, first)
    return False


cdef inline Index close(
    Search* search, Heuristic heuristic, Expander expander, Id* batch, Index count
) noexcept nogil:
    """Close a batch's nodes, and keep in it those that are worth expanding."""
    cdef Workspace* workspace = &search.workspace
    cdef const GoalSet* goals = search.problem.goals
    cdef const Lattice* lattice = search.view.lattice
    cdef Index i, cell, kept = 0, goal = search.problem.goal.cell
    cdef Id id
    cdef bint was_open
    if unlikely(workspace.found):
        count = keep_promising(search, heuristic, expander, batch, count)
    for i in range(count):
        id = batch[i]
        cell, was_open = expander.cell(search, id), expander.close(search, id)
        if unlikely(cell == goal or goals != NULL and in_goal_set(goals, lattice, cell)):
            note_goal(search, id, expander.g(search, id))
            continue
        batch[kept] = id
        kept += was_open  # A node that was queued twice is expanded once.
    if kept:
        workspace.latest = batch[0]
    search.statistics.expansions += kept
    return kept


cdef inline void note_goal(Search* search, Id id, double g) noexcept nogil:
    """From here on, only a way that is better by a few roundings matters."""
    if not search.workspace.found or g <= search.workspace.bound:
        search.workspace.found, search.workspace.bound = id, g * (1 - 4 * search.plan.tolerance)


cdef inline Index keep_promising(
    Search* search, Heuristic heuristic, Expander expander, Id* batch, Index count
) noexcept nogil:
    """Keep in a batch the nodes that may lead to a better path than the one found."""
    cdef Index i, kept = 0
    cdef double h
    for i in range(count):
        h = heuristic.estimate(search, expander.cell(search, batch[i]))
        batch[kept] = batch[i]
        kept += expander.g(search, batch[i]) + h <= search.workspace.bound
    return kept


cdef inline int open_improved(
    Search* search, OpenList open_list, Heuristic heuristic, Expander expander, Index first
) except -1 nogil:
    """Queue the nodes that the last batch found a better way to.

    Three short passes are quicker than one, whose long chain of results would stall the processor.
    """
    cdef const Edge* edges
    cdef Index i, cell, count
    cdef double[MAX_BATCH] g, h
    cdef int64_t reopened = 0
    while first < search.workspace.edge_count:
        edges = search.workspace.edges + first
        count = min(search.workspace.edge_count - first, MAX_BATCH)
        first += count
        for i in range(count):
            cell = expander.cell(search, <Id>edges[i])
            g[i], h[i] = expander.g(search, <Id>edges[i]), heuristic.estimate(search, cell)
            heuristic.prefetch(search, cell)
        for i in range(count):
            reopened += expander.open(search, edges[i])
        open_list.push(search, edges, g, h, count)
    search.statistics.reopened += reopened
    return 0


cdef int start(Search* search, bint keeps_nodes) except -1 nogil:
    """Begin a search by its plan, with the workspace's sources open."""
    if unlikely(search.policies == NULL):
        make_policies(search)
    reset(search, keeps_nodes)
    (<Policies>search.policies).start_heuristic(search)
    if open_list_of(&search.plan) == DIAL_QUEUE:
        return open_sources(search, (<Policies>search.policies).dial)
    if open_list_of(&search.plan) == BUCKET_QUEUE:
        return open_sources(search, (<Policies>search.policies).buckets)
    return open_sources(search, (<Policies>search.policies).heap)


cdef int open_sources(Search* search, OpenList open_list) except -1 nogil:
    cdef const Source* sources = search.workspace.sources.items
    cdef Index i, count = search.workspace.sources.count
    cdef double least_f = INFINITY, step = search.view.cost_range.least
    cdef double h
    cdef Edge edge
    cdef unsigned axis, axes = axis_count(&search.problem, search.view.lattice)
    for i in range(count):
        least_f = min(least_f, sources[i].g + estimate(search, sources[i].cell))
    search.workspace.dense.unit = 1 if search.view.cost_mask else step
    open_list.start(search, least_f if count else 0)
    if search.plan.heuristic != ZERO:
        # A dive that outlasts the steps to the goal is not going straight, so its batches grow.
        search.workspace.pacer.growth = DIVE_GROWTH * step / (least_f + step)
    for i in range(count):
        h = estimate(search, sources[i].cell)
        for axis in range(axes):
            edge = make_source(search, sources[i], axis, h)
            open_list.push(search, &edge, &sources[i].g, &h, 1)
    return 0


cdef Id make_source(Search* search, Source source, unsigned axis, double h) except 0 nogil:
    """Return an open node that has no parent."""
    cdef DenseNodes* dense = &search.workspace.dense
    cdef Id id = source.cell << search.problem.axis_bits | axis
    cdef Node* node
    if search.plan.nodes == INTEGER or search.plan.nodes == DENSE:
        add_edge(&search.workspace, source.cell)  # So that it gets cleared.
        if search.plan.nodes == INTEGER:
            dense.integer_keys[id] = integer_key_of(dense, source.g + h)
        else:
            fill_round(dense, source.cell, search.view.lattice.stride, search.problem.axis_bits)
            dense.g[id], dense.marks[source.cell] = source.g, MARK_OPEN | NO_DIRECTION
        return source.cell
    id = claim(search.workspace.sparse, id)
    node = node_at(search.workspace.sparse, id)
    node[0] = Node(source.g, id, search.workspace.sparse.generation | NO_DIRECTION)
    if search.plan.precise:
        low_part(node)[0] = 0
    return id


cdef double estimate(Search* search, Index cell) noexcept nogil:
    """Return the heuristic's bound for any cell, once the search has started."""
    return (<Policies>search.policies).estimate(search, cell)


cdef bint advance(Search* search, int64_t expansions) except -1 nogil:
    """Run the copy of the loop that the plan names. Return whether the search is over."""
    return advance_with(search, <Policies>search.policies, expansions)


cdef inline bint advance_with(Search* search, Policies use, int64_t expansions) except -1 nogil:
    if search.plan.expander == INTEGER_COST:  # Its keys have h in them already.
        return best_first(search, use.dial, use.zero, use.integer_cost, expansions)
    if search.plan.heuristic == GRID_DISTANCE:
        return advance_by(search, use, use.distance, expansions)
    if search.plan.heuristic == MULTI_GOAL:
        return advance_by(search, use, use.multi_goal, expansions)
    if search.plan.heuristic == LANDMARK:
        return advance_by(search, use, use.landmark, expansions)
    assert search.plan.heuristic == ZERO
    return advance_by(search, use, use.zero, expansions)


cdef inline bint advance_by(
    Search* search, Policies use, Heuristic heuristic, int64_t expansions
) except -1 nogil:
    if open_list_of(&search.plan) == BINARY_HEAP:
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
