# Keeps g as the sum of two doubles (Dekker's double-double), in which a huge cost hides no step.
#
# A node's g is the sum, rounded. What the rounding left out is its *low part*, which only a plan
# that is `precise` stores. Such a plan has the general expander, paged nodes and the heap.

from libc.math cimport INFINITY, fabs

from gridstar._core.map.geometry cimport NO_DIRECTION, SOUTH_EAST
from gridstar._core.problem cimport has_goal
from gridstar._core.support.common cimport Index
from gridstar._core.support.pages cimport claim_page, init_pages, page_at
from gridstar._core.workspace.nodes cimport PAGE_BITS, PAGE_NODES, Id, Node, paged_node
from gridstar._core.workspace.search cimport Edge, Search, improve

cdef extern from * nogil:
    # Of the cheapest step. However huge two costs are, they differ if by more than this.
    const double STEP_TOLERANCE "1e-6"


cdef struct PreciseCost:
    double high, low


cdef inline int clear_low_parts(Search* search, Index states) except -1 nogil:
    init_pages(&search.low_parts, states >> PAGE_BITS, PAGE_NODES * sizeof(double), search.spare)
    return 0


cdef inline PreciseCost precise_g(const Search* search, Id id) noexcept nogil:
    cdef const double* low_parts = <double*>page_at(&search.low_parts, id >> PAGE_BITS)
    return PreciseCost(paged_node(&search.nodes, id).g, low_parts[id & PAGE_NODES - 1])


cdef inline PreciseCost precise_sum(PreciseCost cost, double amount) noexcept nogil:
    """Add a finite amount, by Knuth's two-sum."""
    cdef double high = cost.high + amount, taken = high - cost.high
    cdef double low = (cost.high - (high - taken)) + (amount - taken) + cost.low
    cdef double total = high + low
    taken = total - high
    return PreciseCost(total, (high - (total - taken)) + (low - taken))


cdef inline double difference(PreciseCost a, PreciseCost b) noexcept nogil:
    return (a.high - b.high) + (a.low - b.low)


cdef inline double rounding_slack(const Search* search, double cost) noexcept nogil:
    """Return by how much another cost may differ from this one, and still count as equal."""
    return min(fabs(cost) * search.plan.tolerance, STEP_TOLERANCE * search.view.cost_range.least)


cdef inline int relax_precisely(
    Search* search, Node* node, Edge edge, double cost, double turn_cost, int direction
) except -1 nogil:
    """Do as `relax` does, for a move of some cost from the edge's parent.

    In a search with no goal, a straight step also replaces a diagonal one that is just as good.
    That keeps a walk over open ground inside the rectangle that its ends span.
    """
    cdef PreciseCost g = precise_sum(precise_sum(precise_g(search, edge.parent), cost), turn_cost)
    cdef double gain
    cdef bint straightens
    if node.g < INFINITY:
        gain = difference(precise_g(search, edge.node), g)
        straightens = direction < SOUTH_EAST <= node.direction < NO_DIRECTION
        if gain <= rounding_slack(search, g.high):
            if gain or not straightens or has_goal(&search.problem):
                return 0
    cdef double* low_parts = <double*>claim_page(&search.low_parts, edge.node >> PAGE_BITS)
    low_parts[edge.node & PAGE_NODES - 1] = g.low
    return improve(search, node, edge, g.high, direction)
