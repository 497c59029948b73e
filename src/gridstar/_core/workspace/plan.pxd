# How a problem is to be searched. `planner.pxd` fills it in.

from libc.stdint cimport int64_t

from gridstar._core.heuristics.heuristic cimport HeuristicKind

# `engine.pyx` names these for the tests, in this order.
cdef enum Kernel:
    # A* over cells, with one of three expanders.
    GENERAL
    TURN_COST
    JUMP_POINT
    # A* over tiles.
    SWEEPS


cdef struct Plan:
    Kernel kernel
    HeuristicKind heuristic
    # A way that is better by less than this share of its cost is no improvement.
    double tolerance
    double f_limit  # No node with a higher f is expanded.
    int64_t budget  # The expansions after which this plan is given up, or 0 for no such limit.

    # For A* over cells.
    double bucket_width  # In f. With 0, the open list is the heap.
    bint oldest_first  # The order within a bucket. Taking the newest heads straight for the goal.
    bint precise  # See `precise.pxd`.

    # For sweeps that measure distances from landmarks. See `_symmetrise` in `step_costs.pxi`.
    bint symmetric
