"""Lines of sight, and the cells that are within range of a goal."""

from __future__ import annotations

from array import array
from math import inf

from gridstar._model.checks import MAX_COORDINATE, as_amount, notice_signals

from ..input.cells import CellAmounts, CellSet
from ..input.query import Query
from ..units.unit_view import UnitView
from .disc import Disc
from .segment import Segment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..map.geometry import Geometry
    from ..map.grid_map import GridMap
    from ..map.world import World


def as_radius(value: Any) -> float:
    """Return a float from 0 to infinity."""
    if type(value) is float and value >= 0:
        return value
    if type(value) is int and 0 <= value < MAX_COORDINATE:
        return float(value)
    return as_amount(value, "radius", most=inf)


def line_of_sight(
    grid_map: GridMap, query: Query, world: World, radius: float, a: int, b: int
) -> bool:
    """Return whether the segment between two centres is clear, for a disc of some radius."""
    view = UnitView(grid_map, query.exempting(a, b, None))
    segment = Segment(view)
    segment.join(a, b)
    return segment.cost() < inf and (not radius or Disc(view, world, radius).clears(segment))


def _in_range(geometry: Geometry, query: Query, goal_x: int, goal_y: int) -> list[int]:
    """Return the cells on which some part of the unit is `within` range of a goal."""
    cells, within, extent = [], query.within, query.size - 1
    for y in range(max(goal_y - within - extent, 0), min(goal_y + within + 1, geometry.height)):
        notice_signals()
        for x in range(max(goal_x - within - extent, 0), min(goal_x + within + 1, geometry.width)):
            near_x, near_y = min(max(goal_x, x), x + extent), min(max(goal_y, y), y + extent)
            if geometry.steps(near_x, near_y, goal_x, goal_y) <= within:
                cells.append(geometry.index_of(x, y))
    return cells


def ends_in_sight(grid_map: GridMap, query: Query, goals: CellSet) -> CellSet:
    """Return the cells that are within range of a goal, and have line of sight to it."""
    geometry = grid_map.geometry
    segment, ends = Segment(UnitView(grid_map, Query(geometry))), set()
    for i in range(goals.count):
        goal = goals.index_at(i)
        if goal:
            for cell in _in_range(geometry, query, goals.xy[2 * i], goals.xy[2 * i + 1]):
                segment.join(cell, goal)
                if cell not in ends and segment.cost() < inf:
                    ends.add(cell)
                if cell & 255 == 0:
                    notice_signals()
    return CellSet(geometry, geometry.coordinates(array("i", sorted(ends))), len(ends))


def spread_goals(geometry: Geometry, query: Query, goals: CellAmounts) -> CellAmounts:
    """Give each cell that is within range of some goals the least of their starting values."""
    values: dict[int, float] = {}
    for i in range(geometry.size if goals.cells is None else goals.cells.count):
        if goals.cells is None:
            x, y = geometry.x_of(i), geometry.y_of(i)
        else:
            x, y = goals.cells.xy[2 * i], goals.cells.xy[2 * i + 1]
        if goals.amounts[i] < inf:
            for cell in _in_range(geometry, query, x, y):
                values[cell] = min(goals.amounts[i], values.get(cell, inf))
    cells = CellSet(geometry, geometry.coordinates(array("i", values)), len(values))
    spread = CellAmounts(cells, array("d", values.values()), inf)
    spread.largest = goals.largest
    return spread
