# Lower bounds on the cost to a goal. `heuristic.pxd` combines them.
