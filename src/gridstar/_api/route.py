"""`Grid.route`: a search between the cells near two points, and straight legs along its path."""

from __future__ import annotations

import math
from array import array

from gridstar._backend import backend, model

from .path import Path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeAlias

    from gridstar._model.contract import Engine
    from gridstar._model.types import Cell, Pair, Point

    DiscPlanners: TypeAlias = dict[float, tuple[model.DiscMap, Engine]]
    """By radius, the least recently used first."""
    Plan: TypeAlias = tuple[Path | None, bool, list[Point] | None]
    """A path, whether it gets where it was asked to, and the route along it."""

MAX_DISC_PLANNERS = 4  # Each takes about as much memory as the grid.
# A disc's own plan is expensive to set up. So the plan for the square round it is kept if it costs
# at most this many times a point's, with a few more steps for getting round the first corner.
GOOD_ENOUGH = 1.1


class Trip:
    """One call of `route`."""

    def __init__(
        self,
        grid_map: model.GridMap,
        engine: Engine,
        world: model.World,
        ends: tuple[Pair, Pair],
        radius: float,
        options: Any,
    ) -> None:
        self._map, self._engine, self._world, self._radius = grid_map, engine, world, radius
        self._geometry = geometry = grid_map.geometry
        self._start = model.unpack_point(ends[0], "start")
        self._goal = model.unpack_point(ends[1], "goal")
        query, size = model.Query(geometry, options), model.least_size(geometry, world, radius)
        if size > 1 and geometry.is_hex:
            raise ValueError(
                f"radius {radius:g} makes the unit wider than a cell, which a grid of hexes does "
                f"not allow; search an inflated grid with no radius"
            )
        # With a `size` of its own the unit is a square, which must hold the disc too.
        self._is_wide_disc = query.size == 1 < size
        self._query = query.altered("size", size) if size > query.size else query
        self._first = geometry.find(world.to_cell(self._start, 1), "start")
        self._last = world.to_cell(self._goal, 1)
        if not self._first:
            raise _off_map("start", self._start, geometry)
        # Whether the route is to end at the goal itself.
        self._is_exact = not query.within and geometry.find(self._last, "goal") != 0
        if not (self._is_exact or query.within or query.partial):
            raise _off_map("goal", self._goal, geometry)

    def find(self, planners: DiscPlanners) -> list[Point] | None:
        """Return the points that the disc passes on its way, or None."""
        path, arrives, points = self._plan(self._engine, None)
        if not self._is_wide_disc:
            return points
        if self._disc_may_do_better(path, arrives):
            plan = self._plan_as_a_disc(planners)
            if plan[0] and (not (path and arrives) or (plan[1] and plan[0].cost < path.cost)):
                path, arrives, points = plan
        if self._is_exact and not (arrives and points and len(points) <= 2):
            query = self._query.exempting(0, 0, None)
            cost = path.cost if path and arrives else query.cost_limit
            ends, route = (self._start, self._goal), points if points and arrives else []
            if self._ask(query, None, model.Router.goes_straight, *ends, route, cost):
                return list(dict.fromkeys(ends))
        return points

    def _plan_as_a_disc(self, planners: DiscPlanners) -> Plan:
        # While it is out of the table, neither another thread nor an error can spoil it.
        kept = planners.pop(self._radius, None)
        disc_map, planner = kept or (
            model.DiscMap(self._map, self._world, self._radius),
            self._engine,
        )
        if changed := self._engine.read(disc_map.update, self._query):
            planner = backend.Engine(changed, Path)
        plan = self._plan(planner, disc_map)
        planners[self._radius] = disc_map, planner
        for radius in list(planners)[:-MAX_DISC_PLANNERS]:
            planners.pop(radius, None)
        return plan

    def _ask(
        self, query: model.Query, disc_map: model.DiscMap | None, method: Any, *arguments: Any
    ) -> Any:
        """Call a method of a new `Router`, under the map's lock."""
        details = self._map, query, self._world, self._radius, self._is_wide_disc, disc_map
        return self._engine.read(lambda: method(model.Router(*details), *arguments))

    def _plan(self, planner: Engine, disc_map: model.DiscMap | None) -> Plan:
        query, start, goal = self._query, self._start, self._goal
        first, last, is_exact = self._first, self._last, self._is_exact
        if query.size > 1:
            near = model.Router.cell_near
            first = self._ask(query, disc_map, near, start, True)
            index = self._ask(query, disc_map, near, goal, False) if is_exact else 0
            if not first or not (index or query.within or query.partial):
                return None, False, [start] if query.partial else None
            is_exact = index != 0
            if not query.within:
                last = (
                    self._geometry.cell(index) if index else self._world.to_cell(goal, query.size)
                )

        goals, is_fenced = self._one_goal(last), False
        # A disc map has the avoided cells built in, so none can be exempt.
        exempt = query.exempting(first, goals.index_at(0), None)
        query = query if disc_map else exempt
        search = self._search_as_a_point if disc_map else _search
        while path := search(planner, first, goals, exempt):
            at_goal = is_exact and path.complete
            points = [start]
            if len(path) > 1 or at_goal:
                details = path._xy(), start, goal if at_goal else None, is_fenced
                points = self._ask(query, disc_map, model.Router.points, *details)
            if points is not None:
                return path, at_goal or (path.complete and query.within > 0), points
            # The path goes between two hexes' walls that are too close for the disc. No option
            # tells a search that, so search again on a copy where all such steps are fenced.
            planner = backend.Engine(self._ask(query, None, model.Router.fenced_map), Path)
            is_fenced = True
        return None, False, None

    def _one_goal(self, cell: Cell) -> model.CellSet:
        return model.CellSet(self._geometry, array("i", self._query.goal(cell)), 1)

    def _search_as_a_point(
        self, planner: Engine, first: int, goals: model.CellSet, query: model.Query
    ) -> Path | None:
        """Search a disc map. Range and sight are those of the real unit on the real map."""
        point = query.altered("size", 1).altered("avoid", ()).altered("within", 0)
        if not query.within:
            return _search(planner, first, goals, point)
        ends = self._engine.read(model.allowed_ends, self._map, query, goals)
        path = _search(planner, first, ends, point.altered("partial", False))
        return _search(planner, first, goals, point) if query.partial and not path else path

    def _disc_may_do_better(self, path: Path | None, arrives: bool) -> bool:
        """Return whether to plan for the disc itself, given the path of the square round it."""
        query, size = self._query, self._query.size
        # The widest gap that stops the square is between two corners, a cell too near both ways.
        if (size - 1) * math.hypot(*self._world.pitch) < 2 * self._radius:
            return False
        if not (query.within or self._is_exact):  # The goal is off the map.
            return True
        point = model.Query(self._geometry, {"within": query.within and query.within + size})
        best = _search(self._engine, self._first, self._one_goal(self._last), point)
        if best is None:
            return query.partial
        if not (path and arrives):
            return True
        return path.cost > best.cost * (GOOD_ENOUGH + size / len(best))


def _search(planner: Engine, first: int, goals: model.CellSet, query: model.Query) -> Path | None:
    path: Path | None = planner.find_path(first, goals, query)
    return path


def _off_map(name: str, point: Point, geometry: model.Geometry) -> ValueError:
    return ValueError(
        f"{name} {point} is off the map, which is {geometry.width} cells wide and "
        f"{geometry.height} high; route takes world positions, as to_world gives them"
    )
