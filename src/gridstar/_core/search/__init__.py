"""A* over cells: the loop, its open list, and reading a path out of its nodes."""
