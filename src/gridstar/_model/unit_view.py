"""The map as one unit sees it: where it fits, and where it may step at what cost."""

from __future__ import annotations

from array import array
from math import inf

from .move_rules import DIRECTIONS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .cells import CellSet
    from .grid_map import GridMap
    from .query import Query
    from .types import Cell

DX = [dx for dx, _ in DIRECTIONS]
DY = [dy for _, dy in DIRECTIONS]
# The direction of a step, by `4 + dx + 3 * dy`. Standing still is 8, which no cell allows.
DIRECTION_OF = [6, 3, 7, 2, 8, 0, 5, 1, 4]


class UnitView:
    """A map with one query's options applied. Make it, and use it, under the map's lock."""

    def __init__(self, grid_map: GridMap, query: Query) -> None:
        query.check(grid_map)
        self.map, self.geometry = grid_map, grid_map.geometry
        self.size, self.avoid, self.stop_at = query.size, query.avoid, query.stop_at
        self.extra_cost = query.extra_cost

    def is_wall(self, cell: int) -> bool:
        """Return whether the unit does not fit on a cell."""
        if self.size == 1 and self.avoid is None:
            return self.map.walls[cell] != 0
        return self._covers_wall(cell)

    def _covers_wall(self, cell: int) -> bool:
        for down in range(self.size):
            first = cell + down * self.geometry.stride
            for covered in range(first, first + self.size):
                # The border is met before the square can leave the map.
                if self.map.walls[covered] or (self.avoid is not None and self.avoid.has(covered)):
                    return True
        return False

    def exits(self, cell: int) -> int:
        """Return the directions in which the unit may step from a cell."""
        geometry, fences = self.geometry, self.map.fences
        key = 0
        for row in range(3):
            middle = cell + (row - 1) * geometry.stride
            walls = self.is_wall(middle - 1) | self.is_wall(middle) << 1
            key |= (walls | self.is_wall(middle + 1) << 2) << 3 * row
        if geometry.is_hex:
            by_column = geometry.x_of(cell) & geometry.shifts_columns
            key |= (by_column | geometry.y_of(cell) & geometry.shifts_rows) << 9
        return geometry.exit_table[key] & ~fences.barred[cell & fences.mask]

    def step_cost(self, target: int, direction: int) -> float:
        """Return the cost of a step into an open cell."""
        cost = self.map.costs[target & self.map.cost_mask]
        if self.extra_cost is not None:
            cost += self.extra_cost.get(target)
        return cost if direction < 4 else cost * self.geometry.diagonal

    def moves(self, cell: int) -> dict[int, float]:
        """Return the cost of each legal move from a cell, by where it ends, in a fixed order."""
        moves = {}
        exits = self.exits(cell)
        for direction in range(8):
            if exits >> direction & 1:
                target = cell + DY[direction] * self.geometry.stride + DX[direction]
                moves[target] = self.step_cost(target, direction)
        if self.map.portals.departures and cell in self.map.portals.departures:
            for target, cost in sorted(self.map.portals.departures[cell].items()):
                if not self.is_wall(target):
                    moves[target] = min(cost, moves.get(target, inf))
        return moves

    def move_cost(self, x: int, y: int, next_x: int, next_y: int) -> float:
        """Return the cost of the move between two cells, or infinity if it is illegal."""
        cell, target = self.geometry.index_of(x, y), self.geometry.index_of(next_x, next_y)
        if self.map.portals.departures and cell in self.map.portals.departures:
            return self.moves(cell).get(target, inf)
        if abs(next_x - x) > 1 or abs(next_y - y) > 1:
            return inf
        direction = DIRECTION_OF[4 + next_x - x + 3 * (next_y - y)]
        if direction == 8 or not self.exits(cell) >> direction & 1:
            return inf
        return self.step_cost(target, direction)

    def walk_cost(self, xy: array[int], count: int) -> float:
        """Return the cost of a walk over so many cells, or infinity if any move is illegal."""
        total = 0.0
        for i in range(2, 2 * count, 2):
            x, y = xy[i - 2], xy[i - 1]
            if (
                i > 2
                and self.stop_at is not None
                and self.stop_at.has(self.geometry.index_of(x, y))
            ):
                return inf
            total += self.move_cost(x, y, xy[i], xy[i + 1])
            if total == inf:
                break
        return total


def neighbors(grid_map: GridMap, query: Query, cell: int) -> list[Cell]:
    """Return the cells that are one legal move away."""
    moves = UnitView(grid_map, query).moves(cell)
    return [grid_map.geometry.cell(target) for target in moves]


def is_walkable(grid_map: GridMap, query: Query, path: CellSet) -> bool:
    """Return whether every move of a path is legal."""
    return UnitView(grid_map, query).walk_cost(path.xy, path.count) < inf


def tidied(grid_map: GridMap, query: Query, xy: array[int]) -> array[int] | None:
    """Return an equally cheap walk that looks better than the one found, if there is one.

    Where the rules let a path stray from the rectangle that its ends span, it is the direct walk.
    """
    geometry, count = grid_map.geometry, len(xy) // 2
    x, y, end_x, end_y = xy[0], xy[1], xy[2 * count - 2], xy[2 * count - 1]
    if geometry.steps(x, y, end_x, end_y) != count - 1 or (geometry.is_hex and query.turn_cost):
        return None
    strays = False
    for i in range(0, 2 * count, 2):
        strays |= (xy[i] - x) * (xy[i] - end_x) > 0 or (xy[i + 1] - y) * (xy[i + 1] - end_y) > 0
    if not strays:
        return None

    walk = array("i", [0]) * (2 * count)
    direct = walk
    for i in range(count):
        direct[2 * i], direct[2 * i + 1] = x, y
        for direction in range(8):  # Straight steps come first.
            next_x, next_y = x + DX[direction], y + DY[direction]
            is_step = geometry.steps(x, y, next_x, next_y) == 1
            if is_step and geometry.steps(next_x, next_y, end_x, end_y) == count - 2 - i:
                x, y = next_x, next_y
                break
        if grid_map.walls[geometry.index_of(x, y)]:
            return None
    view = UnitView(grid_map, query)
    return walk if view.walk_cost(direct, count) <= view.walk_cost(xy, count) else None
