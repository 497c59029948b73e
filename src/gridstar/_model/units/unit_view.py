"""The map as one unit sees it: where it fits, and where it may step at what cost."""

from __future__ import annotations

from math import inf

from gridstar._model import pacing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from array import array

    from gridstar._model.types import Cell

    from ..input.cells import CellSet
    from ..input.query import Query
    from ..map.grid_map import GridMap

WEST, NORTH = 2, 3  # Among the `DIRECTIONS`.


class UnitView:
    """A map with one query's options applied. Make it, and use it, under the map's lock."""

    def __init__(self, grid_map: GridMap, query: Query) -> None:
        self.map, self.geometry = grid_map, grid_map.geometry
        self.size, self.avoid, self.dead_ends = query.size, query.avoid, query.dead_ends
        self.extra_cost, self.threats = query.extra_cost, query.threats
        # Whether it has other walls than the map's. If not, a hot loop may read those directly.
        self.has_own_walls = self.size > 1 or self.avoid is not None
        self.work = 0

    def spend(self, cells: int) -> None:
        """Count cells that the query has visited, and look for Ctrl-C now and then."""
        self.work = pacing.pace(self.work, cells)

    def is_wall(self, cell: int) -> bool:
        """Return whether the unit does not fit on a cell."""
        return self._covers_wall(cell) if self.has_own_walls else self.map.walls[cell] != 0

    def _covers_wall(self, cell: int) -> bool:
        self.spend(self.size * self.size)
        for down in range(self.size):
            first = cell + down * self.geometry.stride
            for covered in range(first, first + self.size):
                # The border is met before the square can leave the map.
                if self.is_taken(covered):
                    return True
                if self.map.fences.mask and (
                    (covered > first and self.map.fences.parts(covered, WEST))
                    or (down > 0 and self.map.fences.parts(covered, NORTH))
                ):
                    return True
        return False

    def fenced_directions(self, cell: int) -> int:
        """Return the directions in which a fence bars the step of some cell under the unit.

        A big unit fits nowhere across a fence, and that alone keeps it from stepping over one. So
        its other cells matter only as it leaves a place where it does not fit.
        """
        geometry, fenced = self.geometry, self.map.fences.at(cell)
        if self.size > 1 and self.map.fences.mask:
            x, y = geometry.x_of(cell), geometry.y_of(cell)
            columns = min(self.size, geometry.width - x)
            for down in range(min(self.size, geometry.height - y)):
                self.spend(columns)
                for across in range(columns):
                    fenced |= self.map.fences.at(cell + down * geometry.stride + across)
        return fenced & 255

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
        return self._directions_past(cell, walls)

    def _directions_past(self, cell: int, walls: int) -> int:
        """Look up a cell in `MoveRules.exits`, given a bit for each wall in its 3 x 3 block."""
        geometry, parity = self.geometry, 0
        if geometry.is_hex:
            parity = geometry.x_of(cell) & 1 if geometry.shifts_columns else geometry.y_of(cell) & 1
        return geometry.exit_table[512 * parity + walls]

    def _unbarred(self, cell: int, directions: int) -> int:
        """Return those of some directions that neither a fence nor a step factor bars."""
        if self.map.factors.mask and self.map.factors.has(cell):
            directions &= ~self.map.factors.barred(cell, False)
        return directions & ~self.fenced_directions(cell) if self.map.fences.mask else directions

    def exits(self, cell: int) -> int:
        """Return the directions in which the unit may step from a cell."""
        return self._unbarred(cell, self.open_directions(cell))

    def allows(self, cell: int, dx: int, dy: int) -> bool:
        """Return whether one step is among the `exits`, from just the cells that matter to it."""
        down = dy * self.geometry.stride
        if self.is_wall(cell + down + dx):
            return False
        walls = 0
        if dx and dy:
            walls = self.is_wall(cell + dx) << 4 + dx | self.is_wall(cell + down) << 4 + 3 * dy
        exits = self._unbarred(cell, self._directions_past(cell, walls))
        return exits & 1 << self.geometry.directions[dy + 1][dx + 1] != 0

    def step_cost(self, target: int, direction: int) -> float:
        """Return the cost of a step into an open cell."""
        cost = self.map.costs[target & self.map.cost_mask]
        if self.extra_cost is not None:
            cost += self.extra_cost.get(target)
        if direction >= 4:
            cost *= self.geometry.diagonal
        if self.map.factors.mask:
            cost *= self.map.factors.at(target - self.geometry.offsets[direction], direction)
        return cost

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
        if self.threats is not None and not self.threats.has(cell):
            for target in list(moves):
                if self.threats.has(target):
                    del moves[target]
        return moves

    def move_cost(self, cell: int, dx: int, dy: int) -> float:
        """Return the cost of a step or a portal from a cell, or infinity if it is illegal."""
        target = cell + dy * self.geometry.stride + dx
        if self.map.portals.departures and cell in self.map.portals.departures:
            return self.moves(cell).get(target, inf)
        if not (-1 <= dx <= 1 and -1 <= dy <= 1) or not self.allows(cell, dx, dy):
            return inf
        return self.step_cost(target, self.geometry.directions[dy + 1][dx + 1])

    def walk_cost(self, xy: array[int], count: int) -> float:
        """Return the cost of a walk over so many cells, or infinity if any move is illegal."""
        if not count:
            return 0.0
        cell, total = self.geometry.index_of(xy[0], xy[1]), 0.0
        for i in range(1, count):
            if i > 1 and self.dead_ends is not None and self.dead_ends.has(cell):
                return inf
            dx, dy = xy[2 * i] - xy[2 * i - 2], xy[2 * i + 1] - xy[2 * i - 1]
            total += self.move_cost(cell, dx, dy)
            if total == inf:
                break
            cell += dy * self.geometry.stride + dx
            self.spend(1)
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
    """Return the length to try next, in a search for the longest one up to `most` that works.

    It doubles the last `good` length until one is `bad`, and then bisects between the two.
    """
    return min(2 * good, most) if bad > most else (good + bad) // 2
