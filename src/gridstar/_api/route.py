"""`Grid.route`: a search between the cells near two points, and straight legs along its path."""

from __future__ import annotations

from array import array

from gridstar._backend import backend, model

from .path import Path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from gridstar._model.contract import Engine
    from gridstar._model.types import Pair, Point


def find_route(
    grid_map: model.GridMap,
    engine: Engine,
    world: model.World,
    ends: tuple[Pair, Pair],
    radius: float,
    options: Any,
) -> list[Point] | None:
    """Return the points that a disc passes on its way between two, or None."""
    geometry = grid_map.geometry
    start, goal = model.unpack_point(ends[0], "start"), model.unpack_point(ends[1], "goal")
    query = _sized(grid_map, model.Query(geometry, options), world, radius)
    first, last = geometry.find(world.to_cell(start, 1), "start"), world.to_cell(goal, 1)
    if not first:
        raise _off_map("start", start, geometry)
    is_exact = not query.within and geometry.find(last, "goal") != 0  # Whether to end at the goal.
    if not (is_exact or query.within or query.partial):
        raise _off_map("goal", goal, geometry)

    def ask(method: Any, *arguments: Any) -> Any:
        """Call a method of a new `Router`, under the map's lock."""
        return engine.read(lambda: method(model.Router(grid_map, query, world, radius), *arguments))

    if query.size > 1:
        first = ask(model.Router.cell_near, start, True)
        index = ask(model.Router.cell_near, goal, False) if is_exact else 0
        if not first or not (index or query.within or query.partial):
            return [start] if query.partial else None
        is_exact = index != 0
        if not query.within:
            last = geometry.cell(index) if index else world.to_cell(goal, query.size)

    goals = model.CellSet(geometry, array("i", query.goal(last)), 1)
    query = query.exempting(first, goals.index_at(0), None)
    planner = engine
    while path := planner.find_path(first, goals, query):
        arrives = is_exact and path.complete
        if len(path) == 1 and not arrives:
            return [start]
        points: list[Point] | None = ask(
            model.Router.points, path._xy(), start, goal if arrives else None, planner is not engine
        )
        if points is not None:
            return points
        # The path goes between two walls that are too close for the disc, as can happen on hexes.
        # No option tells a search that, so search again on a copy where all such steps are fenced.
        planner = backend.Engine(ask(model.Router.fenced_map), Path)
    return None


def _sized(
    grid_map: model.GridMap, query: model.Query, world: model.World, radius: float
) -> model.Query:
    """Return a query whose unit is big enough to hold the disc."""
    size = model.least_size(grid_map.geometry, world, radius)
    if size <= query.size:
        return query
    if grid_map.geometry.is_hex:
        raise ValueError(
            f"radius {radius:g} makes the unit wider than a cell, which a grid of hexes does not "
            f"allow; search an inflated grid with no radius"
        )
    return query.altered("size", size)


def _off_map(name: str, point: Point, geometry: model.Geometry) -> ValueError:
    return ValueError(
        f"{name} {point} is off the map, which is {geometry.width} cells wide and "
        f"{geometry.height} high; route takes world positions, as to_world gives them"
    )
