# Reads what a search has reached, whichever kind of nodes it has.

from libc.math cimport INFINITY
from libc.stdint cimport uint32_t

from gridstar._core.support.common cimport Index
from gridstar._core.workspace.dense_nodes cimport (
    DenseNodes, fill_round, g_over_axes, integer_f_of, integer_node_f, is_filled, reserve_costs,
)
from gridstar._core.workspace.plan cimport DENSE, HASHED, PAGED, INTEGER
from gridstar._core.workspace.search cimport Search
from gridstar._core.workspace.sparse_nodes cimport (
    PAGE_BITS, PAGE_NODES, Id, Node, node_at, reached_node,
)


cdef struct Runs:
    # Runs of `PAGE_NODES` ids that hold every node reached. Hashed nodes have none.
    Index first, stop


cdef inline Index cell_of(const Search* search, Id id) noexcept nogil:
    if search.plan.nodes == HASHED:
        return search.workspace.hashed.states.items[id] >> search.problem.axis_bits
    return id >> search.problem.axis_bits if search.plan.nodes == PAGED else id


cdef inline double g_of(const Search* search, Id id) noexcept nogil:
    """Return a node's g, or infinity. An integer key gives it only at the goal, or with no goal."""
    cdef const Node* node
    if search.plan.nodes == DENSE:
        if not is_filled(&search.workspace.dense, <Index>id << search.problem.axis_bits):
            return INFINITY
        return g_over_axes(&search.workspace.dense, id, search.problem.axis_bits)
    if search.plan.nodes == INTEGER:
        return integer_node_f(&search.workspace.dense, id)
    node = reached_node(search.workspace.sparse, id)
    return INFINITY if node == NULL else node.g


cdef inline double cost_of(const Search* search, Id id) noexcept nogil:
    """Return a node's g if that is within the cost limit, or else infinity."""
    cdef double g = g_of(search, id)
    return g if g <= search.problem.cost_limit else INFINITY


cdef inline void copy_costs(
    const Search* search, Index first, Index count, double* costs, Index step
) noexcept nogil:
    """Write the `cost_of` some cells of a field, so many items apart."""
    cdef DenseNodes dense = search.workspace.dense
    cdef double g, limit = search.problem.cost_limit
    cdef Index i
    if search.plan.nodes == DENSE:  # The compiler does not lift this test out of the loop.
        for i in range(count):
            g = dense.g[first + i] if is_filled(&dense, first + i) else INFINITY
            costs[i * step] = g if g <= limit else INFINITY
    elif search.plan.nodes == INTEGER:
        for i in range(count):
            g = integer_node_f(&dense, first + i)
            costs[i * step] = g if g <= limit else INFINITY
    else:
        for i in range(count):
            costs[i * step] = cost_of(search, first + i)


cdef inline void forget(Search* search, Id id) noexcept nogil:
    """Make a reached node of a field unreached."""
    if search.plan.nodes == DENSE:
        search.workspace.dense.g[id] = INFINITY
    else:
        node_at(search.workspace.sparse, id).g = INFINITY


cdef inline Runs reached_runs(const Search* search) noexcept nogil:
    cdef Index i, least = search.view.lattice.size, most = 0
    if search.plan.nodes == PAGED:
        return Runs(0, search.workspace.paged.pages.count)
    if search.workspace.edges_were_dropped:
        return Runs(0, search.view.lattice.size >> PAGE_BITS)
    for i in range(search.workspace.edge_count):
        least = min(least, <Id>search.workspace.edges[i])
        most = max(most, <Id>search.workspace.edges[i])
    return Runs(least >> PAGE_BITS, (most >> PAGE_BITS) + 1)


cdef inline Index run_start(const Search* search, Index run) noexcept nogil:
    if search.plan.nodes == PAGED:
        run = search.workspace.paged.pages.items[run]
    return run << PAGE_BITS


cdef inline int widen_keys(Search* search) except -1 nogil:
    """Turn a finished search's integer keys into dense ones, which any edit can be repaired in."""
    cdef Runs runs = reached_runs(search)
    cdef Index cell, first = runs.first * PAGE_NODES, stop = runs.stop * PAGE_NODES
    cdef DenseNodes* nodes = &search.workspace.dense
    reserve_costs(nodes, search.view.lattice.size, 0)
    cdef uint32_t* narrow = nodes.integer_keys
    cdef double unit = nodes.unit
    for cell in range(first, stop):
        if narrow[cell]:
            fill_round(nodes, cell, search.view.lattice.stride, 0)
            nodes.g[cell], narrow[cell] = integer_f_of(narrow[cell]) * unit, 0
    search.plan.nodes = search.workspace.dirty = DENSE
    return 0
