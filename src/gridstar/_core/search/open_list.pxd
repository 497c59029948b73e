# The open list of A* over cells: the binary heap, or else the plan's buckets.
#
# The heap gives one node at a time, in the exact order, whatever the costs. A node that is pushed
# again stays in the list twice, and is closed by the time that its second turn comes.

from libc.math cimport INFINITY

from gridstar._core.support.common cimport Index, unlikely
from gridstar._core.support.heap cimport Entry, as_tie, pop_entry, push_entry
from gridstar._core.support.vector cimport append, pop
from gridstar._core.workspace.bucket_queue cimport clear_buckets, pop_batch, push_to_bucket
from gridstar._core.workspace.nodes cimport Id
from gridstar._core.workspace.plan cimport JUMP_POINT
from gridstar._core.workspace.precise cimport (
    PreciseCost, difference, precise_g, precise_sum, rounding_slack,
)
from gridstar._core.workspace.search cimport Search

cdef enum:
    # Diving stops once more than one in so many expansions, past the first few, reopens a node.
    REOPENED_DIVISOR = 32
    REOPENED_ALLOWANCE = 256


cdef inline int clear_open_list(Search* search, double least_f) except -1 nogil:
    search.heap.count = search.ties.count = 0
    search.last = Entry(-INFINITY, 0, 0)
    if search.plan.bucket_width:
        search.buckets.oldest_first = search.plan.oldest_first
        clear_buckets(
            &search.buckets, least_f, search.plan.bucket_width,
            least_f / search.view.cost_range.least,
        )
    return 0


cdef inline int push_node(Search* search, Id id, double g, double h) except -1 nogil:
    if g + h > search.bound:
        return 0
    if search.plan.bucket_width:
        return push_to_bucket(&search.buckets, id, g + h)

    cdef Entry entry = Entry(g + h, as_tie(h), id)
    cdef double above_last = entry.f - search.last.f
    cdef bint is_nearer = entry.tie < search.last.tie
    cdef PreciseCost f
    if unlikely(search.plan.precise):
        f = precise_sum(precise_g(search, id), h)
        entry, is_nearer = Entry(f.high, f.low, id), True
        above_last = difference(f, PreciseCost(search.last.f, search.last.tie))
    # A step towards the goal that keeps f would come next anyway, so it skips the heap.
    if (above_last <= rounding_slack(search, entry.f)) & is_nearer:
        return append(&search.ties, id)
    return push_entry(&search.heap, entry)


cdef inline Index pop_nodes(Search* search, Id** batch) except -1 nogil:
    """Remove some nodes of about the least f, and return how many: 0 if all are past the bound."""
    if search.plan.bucket_width:
        if unlikely(REOPENED_DIVISOR * search.reopened > search.expansions + REOPENED_ALLOWANCE):
            search.buckets.oldest_first |= search.plan.kernel != JUMP_POINT
        return pop_batch(&search.buckets, search.bound, batch)
    if search.ties.count:
        search.last.id = pop(&search.ties)
    elif search.heap.count and search.heap.entries[1].f <= search.bound:
        search.last = pop_entry(&search.heap)
    else:
        return 0
    batch[0] = &search.last.id
    return 1
