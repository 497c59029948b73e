"""The goals of a search, and a lower bound on the cost of reaching one."""

from __future__ import annotations

from math import inf

from .goal_tree import GoalTree, gap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from gridstar._model.input.cells import CellSet
    from gridstar._model.map.grid_map import GridMap

    from .goal_tree import Box

MAX_BOXES = 8  # Each is a term in every estimate.


class Goals:
    """Some cells, which a unit reaches once any cell of its square is within some steps of one."""

    def __init__(self, grid_map: GridMap, cells: CellSet, within: int, size: int) -> None:
        self._map, self._geometry, self._rules = (
            grid_map,
            grid_map.geometry,
            grid_map.geometry.rules,
        )
        self.cells, self.within = set(cells.indices()) - {0}, within
        self._extent = size - 1 if within else 0
        self._tree = GoalTree([self._rules.position(*cell) for cell in cells.points()])

    def _box(self, cell: int, extent: int = 0) -> Box:
        u, v = self._rules.position(*self._geometry.cell(cell))
        return u, v, u + extent, v + extent

    def is_within(self, cell: int) -> bool:
        """Return whether a unit on a cell is in range of a goal."""
        box = self._box(cell, self._extent)
        return self._tree.nearest(box, self._rules.step_weights, self.within + 1) <= self.within

    def nearness(self, cell: int) -> float:
        """Return the cost of the walk to the nearest goal over an empty map of cost 1."""
        return self._tree.nearest(self._box(cell), self._rules.walk_weights, inf)

    def heuristic(self, min_cost: float) -> Callable[[int], float]:
        """Return a consistent heuristic, given the least that a straight step costs."""
        rules, stride, weights = self._rules, self._geometry.stride, self._rules.walk_weights
        slack = self.within * rules.diagonal * min_cost
        boxes = [(box, -slack) for box in self._tree.cover(MAX_BOXES)]

        def multi_goal(cell: int) -> float:
            here = self._box(cell, self._extent)
            return max(min(min_cost * gap(here, box, weights) + rest for box, rest in boxes), 0.0)

        if portals := self._map.portals.moves():
            # As if any portal led to the best of them.
            onward = min(cost + multi_goal(target) for _, target, cost in portals)
            entries = GoalTree([self._box(source)[:2] for source, _, _ in portals])
            boxes += [(box, onward) for box in entries.cover(MAX_BOXES)]
        if len(boxes) > 1 or self.within or rules.is_hex or not self.cells:
            return multi_goal

        goal_row, goal_column = divmod(min(self.cells), stride)
        sidestep = weights[0]

        def manhattan(cell: int) -> float:
            dx, dy = cell % stride - goal_column, cell // stride - goal_row
            return min_cost * ((dx if dx > 0 else -dx) + (dy if dy > 0 else -dy))  # No calls.

        def octile(cell: int) -> float:
            dx, dy = abs(cell % stride - goal_column), abs(cell // stride - goal_row)
            return min_cost * (dx + sidestep * dy if dx > dy else dy + sidestep * dx)

        return manhattan if rules.moves == 4 else octile
