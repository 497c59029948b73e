"""Which way a unit would go if it had the map to itself."""

from __future__ import annotations

from array import array
from math import inf

from ..input.cells import CellAmounts, CellSet
from ..units.unit_view import UnitView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from gridstar._model.contract import Engine, FieldTree

    from ..input.query import Query
    from ..map.grid_map import GridMap

REMEMBERED_CELLS = 1 << 13  # How many cells' moves a terrain keeps.
# A route is patched for a unit that strays, and in the end found again. That is more expensive for
# a long route, so it gets more patches.
LEAST_PATCHES, CELLS_PER_PATCH = 4, 32


class Terrain:
    """A grid as one kind of unit sees it. Each read takes the grid's lock."""

    def __init__(self, grid_map: GridMap, engine: Engine, query: Query) -> None:
        self.map, self.engine, self.query, self.read = grid_map, engine, query, engine.read
        self.view = view = engine.read(UnitView, grid_map, query)
        self.view_moves, self.view_is_wall = view.moves, view.is_wall
        self.known: dict[int, dict[int, float]] = {}
        self.version = grid_map.log.version

    def moves(self, cell: int) -> dict[int, float]:
        """Return the cost of each legal move from a cell, by where it ends."""
        if self.version != self.map.log.version or len(self.known) > REMEMBERED_CELLS:
            self.known = {}
            self.version = self.map.log.version
        moves = self.known.get(cell)
        if moves is None:
            moves = self.read(self.view_moves, cell)
            if inf in moves.values():
                moves = {target: cost for target, cost in moves.items() if cost < inf}
            self.known[cell] = moves
        return moves

    def is_wall(self, cell: int) -> bool:
        """Return whether the unit does not fit on a cell."""
        return self.read(self.view_is_wall, cell)

    def field_to(self, goal: int) -> FieldTree:
        """Return the ways from every cell to one."""
        return self.engine.field(CellAmounts(self._only(goal), array("d", [0]), inf), self.query)

    def route(self, start: int, goal: int) -> Route:
        """Return a cheapest route, which is empty if there is none."""
        route = Route(self, start)
        path = self.engine.find_path(start, self._only(goal), self.query)
        if path is not None and not self.is_wall(goal):
            self.read(_record, route, path._xy())
        return route

    def _only(self, cell: int) -> CellSet:
        return CellSet(self.map.geometry, array("i", self.map.geometry.cell(cell)), 1)


class Guide:
    """The way to one goal, for all the units of one terrain that were sent there.

    Several units share a field. That is too expensive for a unit on its own, which gets a route.
    `goal` is a cell, a `Field` with several goals, or None for a unit that is idle.
    """

    def __init__(self, terrain: Terrain, goal: object, tree: FieldTree | None) -> None:
        self.terrain, self.goal, self.tree = terrain, goal, tree
        self.orders = 0  # How many units have been given it.
        self.route = Route(terrain, 0)

    def next(self, cell: int) -> int:
        """Return the best move from a unit's cell: that cell at the goal, or 0 with no route."""
        if self.tree is None and isinstance(self.goal, int):
            if self.orders > 1:
                self.tree = self.terrain.field_to(self.goal)
                return self.ahead(cell)
            if not (self.route.survives_edits() and self.route.join(cell)):
                self.route = self.terrain.route(cell, self.goal)
            return self.route.nexts.get(cell, 0)
        return self.ahead(cell)

    def ahead(self, cell: int) -> int:
        """Do as `next` does for any cell, but return 0 where that would take a new route."""
        if self.tree is None:
            return cell if cell == self.goal else self.route.nexts.get(cell, 0)
        return self.terrain.read(self.tree.next, cell)

    def cost(self, cell: int) -> float:
        """Return the cost from a cell to the goal, or infinity if no way is known."""
        if self.tree is None:
            return self.route.cost(cell)
        return self.terrain.read(self.tree.cost, cell, inf)


class Route:
    """A path, as each cell's next cell and cost to the goal. Cells beside it lead back onto it."""

    def __init__(self, terrain: Terrain, start: int) -> None:
        self.terrain, self.start, self.version = terrain, start, terrain.map.log.version
        self.nexts: dict[int, int] = {}
        self.costs: dict[int, float] = {}
        self.capacity = 0  # How many cells it may have, with those that `join` adds.

    def cost(self, cell: int) -> float:
        """Return the cost from a cell on the route or one move from it, or else infinity."""
        cost = self.costs.get(cell)
        if cost is not None:
            return cost
        least = inf
        for target, step in self.terrain.moves(cell).items():
            cost = self.costs.get(target)
            if cost is not None:
                rest = cost
                least = min(least, step + rest)
        return least

    def join(self, cell: int) -> bool:
        """Add the cell that the unit has strayed to. Return False if it is time for a new path."""
        if cell in self.nexts or cell == self.start:
            return True
        cost = self.cost(cell) if len(self.nexts) < self.capacity else inf
        if cost < inf:
            for target, step in self.terrain.moves(cell).items():
                if step + self.costs.get(target, inf) == cost:
                    self.costs[cell], self.nexts[cell] = cost, target
                    return True
        return False

    def survives_edits(self) -> bool:
        """Return whether it is still a cheapest path: all edits since built walls, away from it."""
        version = self.terrain.map.log.version
        if self.version != version:
            if not self.terrain.read(_is_untouched, self):
                return False
            self.version = version
        return True


# These run under the grid's lock.


def _record(route: Route, xy: array[int]) -> None:
    """Fill in a new route from a path's coordinates."""
    geometry, view = route.terrain.map.geometry, route.terrain.view
    after, cost = 0, 0.0
    for i in range(len(xy) - 2, -1, -2):
        cell = geometry.index_of(xy[i], xy[i + 1])
        if after:
            cost += view.move_cost(cell, xy[i + 2] - xy[i], xy[i + 3] - xy[i + 1])
        route.nexts[cell], route.costs[cell] = after or cell, cost
        after = cell
    route.capacity = len(route.nexts) + LEAST_PATCHES + len(route.nexts) // CELLS_PER_PATCH


def _is_untouched(route: Route) -> bool:
    grid_map, geometry = route.terrain.map, route.terrain.map.geometry
    for left, top, width, height in grid_map.log.since(route.version):
        for y in range(top, top + height):
            for x in range(left, left + width):
                if not grid_map.walls[geometry.index_of(x, y)]:
                    return False
    size = route.terrain.query.size
    for left, top, width, height in grid_map.affected_since(route.version, size):
        for y in range(top, top + height):
            for x in range(left, left + width):
                if geometry.index_of(x, y) in route.nexts:
                    return False
    return True
