# The interface of an expander, and the list of those there are.
#
#     start(search)                  Get ready for the search's problem.
#     expand(search, batch, count)   Lower the g of each node that some closed ones have a better
#                                    way to, and add those ways to the workspace's edges.
#
# It inherits the rest from its kind of nodes, in `node_stores.pxi`:
#
#     cell(search, id), g(search, id)   With integer keys, `g` is the reduced cost, which is f.
#     close(search, id)              Close a node, and return whether it was open.
#     open(search, edge)             Open an edge's node, and return whether it was closed.
#
# `General` serves every problem. The others are short cuts, each right only where the planner
# picks it.
#
# To add one, write its class in a new file and list it here, name it in `workspace/plan.pxd`, give
# it a line in `search/policies.pxi` and in `advance_by`, and say in `planner.pxd` when to use it
# and with which nodes.

include "node_stores.pxi"
include "general.pxi"
include "terrain.pxi"
include "integer_cost.pxi"
include "turn_cost.pxi"
include "jps/jump_point.pxi"

ctypedef fused Expander:
    General
    Terrain
    IntegerCost
    TurnCost
    JumpPoint
