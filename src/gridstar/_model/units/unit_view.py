"""The map as one unit sees it: where it fits, and where it may step at what cost."""

from __future__ import annotations

from math import inf

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from gridstar._model.types import Cell

    from ..input.cells import CellSet
    from ..input.query import Query
    from ..map.grid_map import GridMap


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
                if self.is_taken(covered):
                    return True
        return False

    def is_taken(self, cell: int) -> bool:
        """Return whether one cell is a wall or is avoided."""
        return self.map.walls[cell] != 0 or (self.avoid is not None and self.avoid.has(cell))

    def open_directions(self, cell: int) -> int:
        """Return the directions of the steps from a cell that no wall bars."""
        walls = 0
        for row in range(3):
            middle = cell + (row - 1) * self.geometry.stride
            three = self.is_wall(middle - 1) | self.is_wall(middle) << 1
            walls |= (three | self.is_wall(middle + 1) << 2) << 3 * row
        return self.geometry.exits(cell, walls)

    def exits(self, cell: int) -> int:
        """Return the directions in which the unit may step from a cell."""
        return self.open_directions(cell) & ~self.map.fences.at(cell)

    def allows(self, cell: int, dx: int, dy: int) -> bool:
        """Return whether one step is among the `exits`, from just the cells that matter to it."""
        down = dy * self.geometry.stride
        if self.is_wall(cell + down + dx):
            return False
        walls = 0
        if dx and dy:
            walls = self.is_wall(cell + dx) << 4 + dx | self.is_wall(cell + down) << 4 + 3 * dy
        exits = self.geometry.exits(cell, walls) & ~self.map.fences.at(cell)
        return exits & 1 << self.geometry.directions[dy + 1][dx + 1] != 0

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
                target = cell + self.geometry.offsets[direction]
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
        dx, dy = next_x - x, next_y - y
        if not (-1 <= dx <= 1 and -1 <= dy <= 1) or not self.allows(cell, dx, dy):
            return inf
        return self.step_cost(target, self.geometry.directions[dy + 1][dx + 1])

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
    view, geometry = UnitView(grid_map, query), grid_map.geometry
    if grid_map.portals.departures:
        return [geometry.cell(target) for target in view.moves(cell)]
    exits, x, y = view.exits(cell), geometry.x_of(cell), geometry.y_of(cell)
    return [(x + geometry.dx[i], y + geometry.dy[i]) for i in range(8) if exits >> i & 1]


def is_walkable(grid_map: GridMap, query: Query, path: CellSet) -> bool:
    """Return whether every move of a path is legal."""
    path = path.listed()
    return UnitView(grid_map, query.exempting_ends(path)).walk_cost(path.xy, path.count) < inf


def next_probe(good: int, bad: int, most: int) -> int:
    """Return the length to try next, to find the longest that works: double, and then bisect."""
    return min(2 * good, most) if bad > most else (good + bad) // 2
