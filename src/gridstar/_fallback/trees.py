"""The searches that outlive their query. `contract.py` describes them."""

from __future__ import annotations

import sys
from array import array
from math import inf

from gridstar._model.input.cells import by_rows
from gridstar._model.shaping.straighten import tidied
from gridstar._model.sight.goal_range import allowed_ends
from gridstar._model.units.unit_view import UnitView

from .astar import AStar
from .heuristic import Goals

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from gridstar._model.input.cells import CellAmounts, CellSet
    from gridstar._model.input.query import Query
    from gridstar._model.map.grid_map import GridMap
    from gridstar._model.types import Area, Cell

    MinCost = Callable[[], float]


class SearchTree:
    """A* from a start to some goals."""

    def __init__(
        self,
        grid_map: GridMap,
        min_cost: MinCost,
        path_type: Any,
        start: int,
        goals: CellSet,
        query: Query,
    ) -> None:
        self._map, self._geometry, self._query = grid_map, grid_map.geometry, query
        self._min_cost, self._path_type = min_cost, path_type
        self._assumed = min_cost(), grid_map.portals.gains
        is_wall = UnitView(grid_map, query).is_wall
        ends: Goals | None = Goals(grid_map, goals, query.within, query.size)
        self._goals = ends
        if query.limits_ends():
            allowed = allowed_ends(grid_map, query, goals)
            ends = Goals(grid_map, allowed, 0, 1) if allowed.count else None
        self._search = AStar(grid_map, query, {start: 0.0}, ends, self._assumed[0])
        self.advance, self.cost = self._search.advance, self._search.cost
        self.estimate = self._search.estimate
        hopeful = ends and (ends.within or start in ends.cells or not all(map(is_wall, ends.cells)))
        if not (hopeful or query.partial):
            self._search.give_up()

    def survives(self, areas: list[Area]) -> bool:
        if self._min_cost() < self._assumed[0] or self._map.portals.gains != self._assumed[1]:
            return False
        index_of, size, closed = self._geometry.index_of, self._geometry.size, self._search.closed
        return all(
            closed.isdisjoint(range(base + index_of(left, y), base + index_of(left + width, y)))
            for left, top, width, height in areas
            for y in range(top, top + height)
            for base in range(0, size * (9 if self._query.turn_cost else 1), size)
        )

    def path(self) -> Any:
        search, geometry, end = self._search, self._geometry, self._search.found
        if not end and self._query.partial and self._goals:
            barred, size = self._query.barred_ends, geometry.size
            ends = [state for state in search.g if barred is None or not barred.has(state % size)]
            gaps = {state: self._goals.nearness(state % size) for state in ends}
            nearest = min(gaps.values()) * (1 + 1e-15) + 1e-9
            end = min((state for state in gaps if gaps[state] <= nearest), key=search.g.__getitem__)
        if not end:
            return None
        xy = geometry.coordinates(search.walk_back(end)[::-1])
        xy = tidied(self._map, self._query, xy) or xy
        return self._path_type(xy, float(search.g[end]), end == search.found, geometry.rules.moves)

    def latest(self) -> int:
        return self._search.latest

    def cells(self, closed: bool) -> list[Cell]:
        size = self._geometry.size
        cells = {state % size for state in self._search.closed}
        if not closed:
            cells = {state % size for state in self._search.g} - cells
        return list(map(self._geometry.cell, cells))


class ReachTree:
    """Dijkstra's algorithm from a start."""

    def __init__(
        self, grid_map: GridMap, min_cost: MinCost, path_type: Any, start: int, query: Query
    ) -> None:
        self._geometry, self._path_type = grid_map.geometry, path_type
        self._search = AStar(grid_map, query, {start: 0.0}, None, min_cost())
        self._search.advance(sys.maxsize)
        self.cost = self._search.cost

    def cells(self) -> list[Cell]:
        return list(map(self._geometry.cell, sorted(self._search.closed)))

    def path(self, cell: int) -> Any:
        xy = self._geometry.coordinates(self._search.walk_back(cell)[::-1])
        return self._path_type(xy, self.cost(cell), True, self._geometry.rules.moves)


class FieldTree:
    """Dijkstra's algorithm backward from some goals, as far as reads need. An edit restarts it."""

    def __init__(
        self, grid_map: GridMap, min_cost: MinCost, goals: CellAmounts, query: Query
    ) -> None:
        self._map, self._min_cost, self._goals, self._query = grid_map, min_cost, goals, query
        self._is_wall = UnitView(grid_map, query).is_wall
        self._search: AStar | None = None
        self._version, self._finished = -1, False

    def _settled(self, cell: int, limit: float = inf) -> AStar:
        """Return the search, once it has closed a cell or passed a limit. Cell 0 stands for all."""
        if self._search is None or self._version != self._map.log.version:
            self._search = None  # The new search can then reuse the old one's memory.
            most, goals = self._query.cost_limit, self._goals.as_dict().items()
            sources = {goal: g for goal, g in goals if g <= most and not self._is_wall(goal)}
            self._search = AStar(
                self._map, self._query, sources, None, self._min_cost(), backward=True
            )
            self._version, self._finished = self._map.log.version, False
        search = self._search
        while not (self._finished or cell in search.closed or (cell and self._is_wall(cell))):
            if search.g.get(search.latest, -inf) > limit:
                break
            self._search = None  # An error would leave it half changed.
            self._finished = search.advance(64 + len(search.closed) // 16)
            self._search = search
        return search

    def cost(self, cell: int, limit: float) -> float:
        cost = float(self._settled(cell, limit).g.get(cell, inf))
        return cost if cost <= limit else inf

    def next(self, cell: int) -> int:
        target = self._settled(cell).parents.get(cell, 0)
        is_safe = self._query.safe_beyond_goals and self._goals.get(cell) == inf
        return cell if target and is_safe else target

    def next_many(self, cells: array[int]) -> None:
        cells[:] = array("i", map(self.next, cells))

    def walk(self, cell: int) -> array[int]:
        cells = array("i", [cell])
        while (target := self.next(cells[-1])) != cells[-1]:
            cells.append(target)
        return cells

    def costs(self) -> memoryview[float]:
        costs = array("d", [inf]) * self._map.geometry.size
        for cell, g in self._settled(0).g.items():
            costs[cell] = g
        return by_rows(self._map.geometry, costs)
