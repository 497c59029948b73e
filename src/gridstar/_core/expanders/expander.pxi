# The interface of an expander, and the list of those there are.
#
#     expand(search, batch, count)   Lower the g of each node that some closed ones have a better
#                                    way to, and add those ways to the search's edges.
#     node(search, id), cell(search, id), g(search, id)
#                                    Read a node, from the kind of store that the expander uses.
#
# `General` serves every problem. The others are short cuts, each right only where the planner
# picks it.

include "general.pxi"
include "turn_cost.pxi"
include "jps/jump_point.pxi"

ctypedef fused Expander:
    General
    TurnCost
    JumpPoint
