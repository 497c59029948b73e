# One search: its question, its plan, how far it has come, and the memory of each kernel.

from libc.math cimport fabs
from libc.stdint cimport int64_t
from libc.stdlib cimport free

from gridstar._core.heuristics.heuristic cimport Heuristic
from gridstar._core.map.view cimport MapView
from gridstar._core.problem cimport Problem
from gridstar._core.support.common cimport Index, reserve
from gridstar._core.support.heap cimport Entry, Heap
from gridstar._core.support.pages cimport Chunks, Pages, free_pages
from gridstar._core.support.vector cimport Vector
from gridstar._core.workspace.bucket_queue cimport BucketQueue, free_buckets
from gridstar._core.workspace.nodes cimport Id, Node, Nodes, free_nodes
from gridstar._core.workspace.plan cimport Plan
from gridstar._core.workspace.tiles cimport Tiles


cdef struct Edge:
    # A better way to a node, which was just found.
    Id node, parent


cdef struct Search:
    MapView view
    Problem problem
    Plan plan

    double bound  # No node with a higher f matters.
    Id found  # The goal's node, or 0. With tiles, it is the cell.
    int64_t expansions
    Heap heap  # The open list, unless the plan has buckets.
    Chunks* spare  # Memory for pages.

    Tiles tiles

    Nodes nodes
    Id latest  # The node that was expanded last.
    int64_t reopened
    BucketQueue buckets
    Entry last  # The entry that was popped last.
    Vector ties  # Nodes that skip the heap. See `open_list.pxd`.
    Edge* edges  # Those of the batch that is being expanded.
    Index edge_count, edge_capacity
    Pages low_parts  # See `precise.pxd`.

    Heuristic heuristic


cdef inline void free_search(Search* search) noexcept nogil:
    free(search.heap.entries)
    free_pages(&search.tiles.pages)
    free_nodes(&search.nodes)
    free_buckets(&search.buckets)
    free(search.ties.items)
    free(search.edges)
    free_pages(&search.low_parts)


cdef inline void note_goal(Search* search, Id id, double g) noexcept nogil:
    """Keep a goal if it is the best so far. Then only a way that is clearly better matters."""
    if g <= search.bound:
        search.found, search.bound = id, g * (1 - 4 * search.plan.tolerance)


cdef inline int relax(
    Search* search, Node* node, Edge edge, double g, int direction
) except -1 nogil:
    """Record a way to a node, if it is the best so far."""
    if g + fabs(g) * search.plan.tolerance < node.g:
        improve(search, node, edge, g, direction)
    return 0


cdef inline int improve(
    Search* search, Node* node, Edge edge, double g, int direction
) except -1 nogil:
    node.g, node.direction = g, direction
    room_for_edges(search, 1)[0] = edge
    search.edge_count += 1
    return 0


cdef inline Edge* room_for_edges(Search* search, Index more) except NULL nogil:
    """Return the end of the edges, past which so many more can be written."""
    reserve(&search.edges, &search.edge_capacity, search.edge_count + more, sizeof(Edge))
    return search.edges + search.edge_count
