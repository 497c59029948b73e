# One search: a view of the map, a problem, a plan, a workspace and statistics.

from libc.math cimport INFINITY, fabs
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, reserve
from gridstar._core.support.hash_table cimport clear_table
from gridstar._core.support.vector cimport Vector
from gridstar._core.workspace.dense_nodes cimport (
    DenseNodes, free_dense_nodes, reserve_costs, reserve_integer_keys,
)
from gridstar._core.workspace.plan cimport DENSE, HASHED, PAGED, INTEGER, NodesKind, Plan
from gridstar._core.workspace.problem cimport Problem, Sources
from gridstar._core.workspace.sparse_nodes cimport (
    DIRECTION, Id, Node, SparseNodes, free_sparse_nodes, reset_sparse_nodes,
)

cdef enum:
    MAX_BATCH = 64  # Nodes that are expanded together.
    LOG_DIVISOR = 8  # Of the cells. More dense nodes than that are quicker to clear all at once.

# An edge that was just relaxed. The low half is its node. The high half is its parent among sparse
# nodes, and among dense ones the direction of the move.
ctypedef uint64_t Edge


cdef struct Pacer:
    # Chooses the size of a batch from a queue of buckets.
    int64_t current  # The bucket that the last batch came from.
    int64_t bucket, began  # The bucket that it last measured, and the expansions before that.
    int64_t largest  # The expansions in any earlier one.
    double growth  # What each expansion of a dive adds to the batch size.


cdef struct Workspace:
    DenseNodes dense
    SparseNodes hashed, paged
    SparseNodes* sparse  # Whichever of the two the plan names.
    Sources sources
    Vector walk  # The cells of a path, as it is read out.

    # The better ways that were found. Dense nodes are cleared by this list, so for them it is kept
    # from batch to batch, up to a limit.
    Edge* edges
    Index edge_count, edge_capacity, edge_limit
    bint edges_were_dropped
    NodesKind dirty  # The kind of dense nodes that wait to be cleared, or else `PAGED`.
    int dirty_axis_bits

    Pacer pacer
    double bound  # No node with a higher f matters.
    Id found, latest  # The goal's node, and the one expanded last.


cdef struct Statistics:
    int64_t expansions, reopened


cdef struct Search:
    MapView view
    Problem problem
    Plan plan
    Workspace workspace
    Statistics statistics
    void* policies  # The open lists and heuristics. Only `astar.pyx` knows their type.


cdef inline int reset(Search* search, bint keeps_nodes) except -1 nogil:
    """Forget the last search, all but the sources and, if asked, the nodes."""
    cdef Workspace* workspace = &search.workspace
    if not keeps_nodes:
        clear_dense_nodes(search)
        _make_nodes(search)
    workspace.pacer = Pacer(0, 0, 0, 0, MAX_BATCH)
    workspace.bound, workspace.found, workspace.latest = search.plan.f_limit, 0, 0
    search.statistics = Statistics(0, 0)
    return 0


cdef inline int _make_nodes(Search* search) except -1 nogil:
    cdef Workspace* workspace = &search.workspace
    cdef NodesKind kind = search.plan.nodes
    cdef Index cells = search.view.lattice.size
    cdef int axis_bits = search.problem.axis_bits
    if kind == HASHED or kind == PAGED:
        workspace.sparse = &workspace.hashed if kind == HASHED else &workspace.paged
        return reset_sparse_nodes(workspace.sparse, kind, cells << axis_bits, search.plan.precise)
    if kind == INTEGER:
        reserve_integer_keys(&workspace.dense, cells)
    else:
        reserve_costs(&workspace.dense, cells, axis_bits)
        if search.view.portals != NULL:
            clear_table(&workspace.dense.portal_parents, 0)
    workspace.dirty, workspace.dirty_axis_bits = kind, axis_bits
    workspace.edge_limit = cells // LOG_DIVISOR + 8 * MAX_BATCH
    return 0


cdef inline void clear_dense_nodes(Search* search) noexcept nogil:
    cdef Workspace* workspace = &search.workspace
    cdef DenseNodes nodes = workspace.dense
    cdef const Edge* edges = workspace.edges
    cdef Index i, cell, axis, cells = search.view.lattice.size
    cdef int axis_bits = workspace.dirty_axis_bits
    if workspace.dirty == INTEGER and workspace.edges_were_dropped:
        memset(nodes.integer_keys, 0, cells * sizeof(uint32_t))
    elif workspace.dirty == INTEGER:
        for i in range(workspace.edge_count):
            nodes.integer_keys[<Id>edges[i]] = 0
    elif workspace.dirty == DENSE and workspace.edges_were_dropped:
        memset(nodes.pages, 0, nodes.page_count)
        memset(nodes.marks, 0, cells)
    elif workspace.dirty == DENSE:
        for i in range(workspace.edge_count):
            cell = <Id>edges[i]
            nodes.marks[cell], nodes.g[cell << axis_bits] = 0, INFINITY
            for axis in range(1, 1 << axis_bits):
                nodes.g[cell << axis_bits | axis] = INFINITY
    workspace.dirty, workspace.edges_were_dropped = PAGED, False
    workspace.edge_count = workspace.edge_limit = 0


cdef inline void free_workspace(Workspace* workspace) noexcept nogil:
    free_dense_nodes(&workspace.dense)
    free_sparse_nodes(&workspace.hashed)
    free_sparse_nodes(&workspace.paged)
    free(workspace.sources.items)
    free(workspace.walk.items)
    free(workspace.edges)


cdef inline Edge edge_to(Index node, Index origin) noexcept nogil:
    return <uint64_t>origin << 32 | node


cdef inline Index begin_edges(Workspace* workspace) noexcept nogil:
    """Return where the next batch's edges will start."""
    if workspace.edge_count > workspace.edge_limit:
        workspace.edge_count, workspace.edges_were_dropped = 0, True
    return workspace.edge_count


cdef inline Edge* room_for_edges(Workspace* workspace, Index more) except NULL nogil:
    """Return the end of the edges, past which so many more can be written."""
    reserve(&workspace.edges, &workspace.edge_capacity, workspace.edge_count + more, sizeof(Edge))
    return workspace.edges + workspace.edge_count


cdef inline int add_edge(Workspace* workspace, Edge edge) except -1 nogil:
    room_for_edges(workspace, 1)[0] = edge
    workspace.edge_count += 1
    return 0


cdef inline int relax(
    Search* search, Node* node, Edge edge, double g, int direction
) except -1 nogil:
    """Record a way to a sparse node, if it is the best so far."""
    cdef bint is_new = node.mark < search.workspace.sparse.generation
    if is_new or g + fabs(g) * search.plan.tolerance < node.g:
        improve(&search.workspace, node, edge, g, direction)
    return 0


cdef inline int improve(
    Workspace* workspace, Node* node, Edge edge, double g, int direction
) except -1 nogil:
    node.g, node.mark = g, max(node.mark, workspace.sparse.generation) & ~DIRECTION | direction
    return add_edge(workspace, edge)


cdef inline Index batch_size(Search* search) noexcept nogil:
    """Return how many nodes to expand together.

    Every bucket but the last must be emptied, which large batches do quickest. In the last, one
    node at a time dives straight for the goal. A bucket far larger than those before is likely
    to be the last.
    """
    cdef Pacer* pacer = &search.workspace.pacer
    cdef int64_t expansions = search.statistics.expansions
    if pacer.current != pacer.bucket:
        pacer.largest = max(pacer.largest, expansions - pacer.began)
        pacer.bucket, pacer.began = pacer.current, expansions
    cdef int64_t dived = expansions - pacer.began - 3 * pacer.largest
    return MAX_BATCH if dived < 0 else <Index>min(1 + dived * pacer.growth, <double>MAX_BATCH)
