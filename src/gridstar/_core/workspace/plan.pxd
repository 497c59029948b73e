# How a problem is to be searched. `planner.pxd` fills it in.
#
# A *dive* takes the newest node of a bucket each time. Among ties it is a depth-first run for the
# goal, which is quick if it gets there and slow if it does not.

from libc.stdint cimport int64_t

cdef enum:
    MAX_CHAINED_PORTALS = 32  # Bounding their chains takes quadratic time.
    # `adapts_order` acts once more than one in so many expansions, past the first few, reopens.
    REOPENED_DIVISOR = 32
    REOPENED_ALLOWANCE = 256

cdef extern from * nogil:
    # A dive's batch size is `1 + DIVE_GROWTH * its expansions / the steps to the goal`.
    const double DIVE_GROWTH "0.4"

# `engine.pyx` names the members of each of these for the tests, in this order.
cdef enum ExpanderKind:
    GENERAL
    TERRAIN
    TURN_COST
    INTEGER_COST
    JUMP_POINT

cdef enum HeuristicKind:
    ZERO
    GRID_DISTANCE
    MULTI_GOAL
    LANDMARK

cdef enum OpenListKind:
    BINARY_HEAP
    BUCKET_QUEUE
    DIAL_QUEUE

cdef enum NodesKind:
    PAGED
    HASHED
    DENSE
    INTEGER


cdef struct Plan:
    ExpanderKind expander
    HeuristicKind heuristic
    NodesKind nodes

    double bucket_width  # In f. With 0, the open list is the heap, or Dial's for integer keys.
    bint oldest_first  # The order within a bucket. Taking the newest dives for the goal.
    bint adapts_order  # Whether to take the oldest once diving has reopened too many nodes.

    bint checks_stops  # Whether an expander that needs no stops on a plain map must look for them.
    bint stops_everywhere  # Whether every cell counts as one.
    bint chains_portals  # Whether the heuristic works out how one portal leads to another.
    bint uses_cheap_cells  # Whether it takes the usual cost, and allows for the cells below that.
    bint prefers_straight  # Whether a straight step replaces an equally cheap way to a node.

    # A way that is better by less than this share of its cost is no improvement.
    double tolerance
    bint precise  # Whether g is kept as the sum of two doubles.
    double f_limit  # No node with a higher f is queued.
    int64_t budget  # The expansions after which a trial is given up, or 0 if this is no trial.


cdef inline OpenListKind open_list_of(const Plan* plan) noexcept nogil:
    if plan.nodes == INTEGER:
        return DIAL_QUEUE
    return BUCKET_QUEUE if plan.bucket_width else BINARY_HEAP
