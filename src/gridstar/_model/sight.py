"""Lines of sight, and the cells that are within range of a goal."""

from __future__ import annotations

import math
from array import array
from math import inf

from .cells import CellAmounts, CellSet
from .query import Query
from .unit_view import DX, DY, UnitView

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .geometry import Geometry
    from .grid_map import GridMap


def line_of_sight(grid_map: GridMap, query: Query, a: int, b: int) -> bool:
    """Return whether the segment between two centres is clear."""
    return segment_cost(UnitView(grid_map, query), a, b) < inf


def segment_cost(view: UnitView, a: int, b: int) -> float:
    """Return the cost of the segment between two centres; infinite if anything blocks it."""
    grid_map, geometry, stride = view.map, view.geometry, view.geometry.stride
    dx, dy = geometry.x_of(b) - geometry.x_of(a), geometry.y_of(b) - geometry.y_of(a)
    across, down = 0 if dx > 0 else 2, 1 if dy > 0 else 3
    dx, dy = abs(dx), abs(dy)

    # Time runs from 0 to `end`, in units that make every crossing of a grid line whole.
    x_period, y_period = 2 * max(dy, 1), 2 * max(dx, 1)
    end = x_period * y_period // 2
    next_x, next_y = x_period // 2 if dx else end, y_period // 2 if dy else end
    cell, now, total = a, 0, 0.0
    while cell != b:
        then, now = now, min(next_x, next_y)
        total += (now - then) * grid_map.costs[cell & grid_map.cost_mask]
        beside, below = cell + DX[across], cell + DY[down] * stride
        if next_x == next_y:
            if _hides(view, cell, across, beside, 0) or _hides(view, cell, down, below, 0):
                return inf
            cell = below + DX[across]
            if _hides(view, beside, down, cell, b) or _hides(view, below, across, cell, b):
                return inf
            next_x, next_y = next_x + x_period, next_y + y_period
        elif next_x < next_y:
            if _hides(view, cell, across, beside, b):
                return inf
            cell, next_x = beside, next_x + x_period
        else:
            if _hides(view, cell, down, below, b):
                return inf
            cell, next_y = below, next_y + y_period
    total += (end - now) * grid_map.costs[b & grid_map.cost_mask]
    return total / end * math.sqrt(dx * dx + dy * dy)


def _hides(view: UnitView, cell: int, direction: int, target: int, end: int) -> bool:
    """Return whether sight ends between two cells. A one-way fence stops it both ways."""
    if view.map.fences.barred[cell & view.map.fences.mask] & (0x101 << direction):
        return True
    return target != end and view.is_wall(target)


def _in_range(geometry: Geometry, query: Query, goal_x: int, goal_y: int) -> list[int]:
    """Return the cells on which some part of the unit is `within` range of a goal."""
    cells, within, extent = [], query.within, query.size - 1
    for y in range(max(goal_y - within - extent, 0), min(goal_y + within + 1, geometry.height)):
        for x in range(max(goal_x - within - extent, 0), min(goal_x + within + 1, geometry.width)):
            near_x, near_y = min(max(goal_x, x), x + extent), min(max(goal_y, y), y + extent)
            if geometry.steps(near_x, near_y, goal_x, goal_y) <= within:
                cells.append(geometry.index_of(x, y))
    return cells


def ends_in_sight(grid_map: GridMap, query: Query, goals: CellSet) -> CellSet:
    """Return the cells that are within range of a goal, and have line of sight to it."""
    geometry = grid_map.geometry
    view, ends = UnitView(grid_map, Query(geometry)), set()
    for i in range(goals.count):
        goal = goals.index_at(i)
        if goal:
            for cell in _in_range(geometry, query, goals.xy[2 * i], goals.xy[2 * i + 1]):
                if cell not in ends and segment_cost(view, cell, goal) < inf:
                    ends.add(cell)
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
