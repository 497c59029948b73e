# The interface of a heuristic, and the list of those there are.
#
#     start(search)            Get ready for the search's problem.
#     estimate(search, cell)   Return a lower bound on the cost from an open cell to a goal.
#     prefetch(search, cell)   Ask for the memory that expanding a queued cell will read.
#
# A heuristic must be admissible. It need not be consistent, since the loop reopens nodes.
#
# `docs/internals.md` lists the lines that a new one needs.

include "zero.pxi"
include "distance.pxi"
include "multi_goal.pxi"
include "landmarks.pxi"

ctypedef fused Heuristic:
    Zero
    GridDistance
    MultiGoal
    Landmark
