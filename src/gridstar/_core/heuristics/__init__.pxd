# Lower bounds on the cost to the goal. `heuristic.pxi` is the interface.
