# One search: a view of the map, a problem, a plan, a workspace and statistics.

from libc.math cimport fabs
from libc.stdint cimport int64_t, uint32_t
from libc.stdlib cimport free

from gridstar._core.map.view cimport MapView
from gridstar._core.support.common cimport Index, reserve
from gridstar._core.workspace.nodes cimport DIRECTION, Id, Node, Nodes, free_nodes, reset_nodes
from gridstar._core.workspace.plan cimport Plan
from gridstar._core.workspace.problem cimport Problem, Sources

cdef enum:
    MAX_BATCH = 64  # Nodes that are expanded together.


cdef struct Edge:
    Id id, parent


cdef struct Pacer:
    # Chooses the size of a batch from the bucket queue.
    int64_t current  # The bucket that the last batch came from.
    int64_t bucket, began  # The bucket that it last measured, and the expansions before that.
    int64_t largest  # The expansions in any earlier one.
    double growth  # In batch size, for each expansion of a dive.


cdef struct Workspace:
    Nodes* nodes  # The store that the plan names.
    Nodes[3] stores
    Sources sources
    Edge* improved  # The better ways that the last batch found.
    Index improved_count, improved_capacity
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
    cdef Index states = search.view.lattice.size << search.problem.axis_bits
    if not keeps_nodes:
        workspace.nodes = &workspace.stores[<int>search.plan.nodes]
        reset_nodes(workspace.nodes, search.plan.nodes, states, search.plan.precise)
    workspace.pacer = Pacer(0, 0, 0, 0, MAX_BATCH)
    workspace.bound, workspace.found, workspace.latest = search.plan.f_limit, 0, 0
    search.statistics = Statistics(0, 0)
    return 0


cdef inline void free_workspace(Workspace* workspace) noexcept nogil:
    cdef int kind
    for kind in range(3):
        free_nodes(&workspace.stores[kind])
    free(workspace.sources.items)
    free(workspace.improved)


cdef inline Edge* room_for_edges(Workspace* workspace, Index more) except NULL nogil:
    """Return the end of `improved`, past which so many more can be written."""
    cdef Index count = workspace.improved_count
    reserve(&workspace.improved, &workspace.improved_capacity, count + more, sizeof(Edge))
    return workspace.improved + count


cdef inline int relax(
    Search* search, Node* node, Edge edge, double g, int direction
) except -1 nogil:
    """Record a way to a node, if it is the best so far."""
    cdef bint is_new = node.mark < search.workspace.nodes.generation
    if is_new or g + fabs(g) * search.plan.tolerance < node.g:
        improve(&search.workspace, node, edge, g, direction)
    return 0


cdef inline int improve(
    Workspace* workspace, Node* node, Edge edge, double g, int direction
) except -1 nogil:
    cdef uint32_t generation = workspace.nodes.generation
    node.g, node.mark = g, max(node.mark, generation) & ~DIRECTION | direction
    room_for_edges(workspace, 1)[0] = edge
    workspace.improved_count += 1
    return 0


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
