# The interface of an expander, and the list of those there are.
#
#     start(search)                  Get ready for the search's problem.
#     node(search, id)               Return a node, from the kind of store that this expander uses.
#     cell(search, id)               Return that node's cell.
#     expand(search, batch, count)   Lower the g of each node that some closed ones have a better
#                                    way to, and list those ways in the workspace's `improved`.
#
# `General` serves every problem. The others are short cuts, each right only where the planner
# picks it.
#
# To add one, write its class in a new file and list it here, name it in `workspace/plan.pxd`, give
# it a line in `search/policies.pxi` and in `advance_by`, and say in `planner.pxd` when to use it.

include "general.pxi"
include "steps.pxi"
include "terrain.pxi"
include "turn_cost.pxi"
include "unit_steps.pxi"
include "breadth_first.pxi"
include "equal_f.pxi"
include "jps/jump_point.pxi"

ctypedef fused Expander:
    General
    Terrain
    TurnCost
    BreadthFirst
    EqualF
    JumpPoint
